#include "faultsim/trial_runner.hpp"

#include <algorithm>
#include <iterator>
#include <stdexcept>
#include <utility>

#include "faultsim/damage.hpp"
#include "faultsim/fault_source.hpp"
#include "faultsim/guard.hpp"
#include "faultsim/lane_stream.hpp"
#include "faultsim/rescorer.hpp"

namespace hdsim::faultsim {

/// One memory, its faults, and the protections that read it.
class TrialRunner::SharedDraw {
 public:
  SharedDraw(const Baseline& baseline, const FaultConfig& faults, const Guard& guard,
             std::uint64_t seed, const Banks& banks)
      : baseline_(baseline),
        layout_(guard.layout()),
        source_(layout_, faults, seed, banks),
        memory_(layout_.classes, BitString(layout_.stored_bits())),
        pending_(8, Pending{Damage(baseline)}) {
    std::vector<std::uint8_t> packed(hdc::packed_bytes(layout_.dimensions, layout_.word_bits));
    for (std::size_t index = 0; index < layout_.classes; ++index) {
      hdc::pack_words(baseline.model.words.row(index), layout_.word_bits, packed);
      memory_[index].assign(guard.encode(packed));
    }
  }

  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] std::optional<double> expected_flips() const {
    return source_.expected_flips(memory_);
  }

  [[nodiscard]] std::vector<NamedFault> lasting_faults(std::uint64_t trial) {
    return source_.lasting_faults(trial, memory_);
  }

  void add_reader(std::size_t result, Guard guard) {
    Rescorer rescorer(baseline_, guard.protection());
    readers_.push_back(
        {result, std::move(guard), std::move(rescorer), std::vector<hdc::Score>(layout_.classes)});
  }

  /// Changes its readers' results, which start as those of a memory without faults.
  void run(std::uint64_t trial, QueryRange queries, std::span<TrialResult> results) {
    const std::vector<Cell> lasting = source_.lasting_cells(trial, memory_);
    if (!source_.transient()) {
      run_lasting(trial, lasting, queries, results);
    } else if (source_.sparse() && lasting.size() * LaneStream::mask_steps < layout_.cells()) {
      run_sparse(trial, lasting, queries, results);
    } else {
      run_dense(trial, queries, results);
    }
  }

 private:
  struct Reader {
    std::size_t result;
    Guard guard;
    Rescorer rescorer;
    std::vector<hdc::Score> scores;
  };

  /// An inference that waits while its operands come from main memory.
  struct Pending {
    Damage damage;
    std::size_t index = 0;  // In the range of queries.
  };

  static void count(const FlipCounts& flips, std::size_t index, TrialResult& result) {
    result.outcome.flips += flips;
    if (flips.raise_alarm()) {
      result.alarms[index] = true;
    }
  }

  /// Every query reads the same faulty model.
  void run_lasting(std::uint64_t trial, std::span<const Cell> cells, QueryRange queries,
                   std::span<TrialResult> results) {
    Damage& damage = pending_.front().damage;
    damage.locate(readers_.front().guard, cells);
    for (Reader& reader : readers_) {
      TrialResult& result = results[reader.result];
      const FlipCounts flips = damage.read(reader.guard, source_, trial);
      reader.rescorer.predict(damage, queries.first, result.predictions);
      result.outcome.flips += flips.times(queries.count);
      result.alarms.assign(queries.count, flips.raise_alarm());
    }
  }

  void run_sparse(std::uint64_t trial, std::span<const Cell> lasting, QueryRange queries,
                  std::span<TrialResult> results) {
    std::vector<Cell> both;
    for (std::size_t index = 0; index < queries.count; ++index) {
      const std::size_t query = queries.first + index;
      std::span<const Cell> cells = source_.transient_cells(trial, query, memory_);
      if (!lasting.empty()) {
        both.clear();
        std::set_union(cells.begin(), cells.end(), lasting.begin(), lasting.end(),
                       std::back_inserter(both));
        cells = both;
      }
      if (cells.empty()) {
        continue;
      }
      Pending& next = pending_[waiting_++];
      next.index = index;
      next.damage.locate(readers_.front().guard, cells);
      if (!next.damage.prefetch(query) || waiting_ == pending_.size()) {
        predict_pending(trial, queries, results);
      }
    }
    predict_pending(trial, queries, results);
  }

  void predict_pending(std::uint64_t trial, QueryRange queries, std::span<TrialResult> results) {
    for (auto& [damage, index] : std::span(pending_).first(std::exchange(waiting_, 0))) {
      damage.meet(queries.first + index);
      for (Reader& reader : readers_) {
        TrialResult& result = results[reader.result];
        count(damage.read(reader.guard, source_, trial), index, result);
        result.predictions[index] = reader.rescorer.predict(damage, queries.first + index);
      }
    }
  }

  void run_dense(std::uint64_t trial, QueryRange queries, std::span<TrialResult> results) {
    BitString bits(layout_.stored_bits());
    for (std::size_t index = 0; index < queries.count; ++index) {
      const std::size_t query = queries.first + index;
      const hdc::HypervectorView elements = baseline_.queries.row(query);
      for (std::size_t class_index = 0; class_index < layout_.classes; ++class_index) {
        const ClassRead read{trial, query, class_index};
        const BitString& flipped = source_.flips(read, memory_[class_index]);
        const BitString* stuck = source_.stuck(trial, class_index);
        const std::uint64_t flips = apply_flips(memory_[class_index], flipped, bits);
        for (Reader& reader : readers_) {
          const Recovered recovered = reader.guard.recover(read, bits, flipped, flips, stuck);
          reader.scores[class_index] =
              hdc::score_packed(elements, recovered.words, layout_.word_bits, recovered.dropped);
          count(recovered.flips, index, results[reader.result]);
        }
      }
      for (Reader& reader : readers_) {
        hdc::add_bias(baseline_.model.bias, reader.scores);
        results[reader.result].predictions[index] = reader.rescorer.decide(reader.scores, query);
      }
    }
  }

  const Baseline& baseline_;
  Layout layout_;
  FaultSource source_;
  std::vector<BitString> memory_;
  std::vector<Reader> readers_;
  std::vector<Pending> pending_;
  std::size_t waiting_ = 0;
};

TrialRunner::TrialRunner(const Baseline& baseline, const FaultConfig& faults,
                         std::span<const ProtectionConfig> protections, std::uint64_t seed,
                         const Sites& sites)
    : baseline_(baseline) {
  const hdc::Model& model = baseline.model;
  if (model.words.values().size() > max_words) {
    throw std::invalid_argument("the model has too many words for fault trials");
  }
  const auto classes = std::ranges::find(sites.banks, Site::Classes, &Banks::site);
  const bool classes_fail = classes != sites.banks.end();
  if (sites.banks.size() > (classes_fail ? 1 : 0)) {
    path_.emplace(baseline, faults, sites, seed);
  }
  const std::optional<double> path_flips = path_ ? path_->expected_flips() : 0;
  for (const ProtectionConfig& protection : protections) {
    const Layout layout(model.classes(), model.dimensions(), model.bits, protection);
    Guard guard(layout, protection, seed);
    auto draw = std::find_if(draws_.begin(), draws_.end(),
                             [&](const auto& other) { return other->layout() == layout; });
    if (draw == draws_.end()) {
      draw = draws_.insert(
          draw, std::make_unique<SharedDraw>(path_ ? path_->baseline() : baseline,
                                             classes_fail ? faults : FaultConfig(), guard, seed,
                                             classes_fail ? *classes : Banks()));
    }
    (*draw)->add_reader(samplings_.size(), std::move(guard));
    const std::optional<double> flips = (*draw)->expected_flips();
    samplings_.push_back(
        {sampling_unit(faults, protection),
         flips && path_flips ? std::optional(*flips + *path_flips) : std::nullopt});
  }
}

TrialRunner::~TrialRunner() = default;

std::vector<TrialResult> TrialRunner::run(std::uint64_t trial) {
  return run(trial, {0, baseline_.queries.rows()});
}

std::vector<TrialResult> TrialRunner::run(std::uint64_t trial, QueryRange queries) {
  if (queries.first + queries.count > baseline_.queries.rows()) {
    throw std::out_of_range("the range reaches past the last query");
  }
  TrialResult blank{{}, {}, std::vector<bool>(queries.count)};
  blank.outcome.flips.silent = path_ ? path_->run(trial, queries) : 0;
  const std::span<const Label> sound = (path_ ? path_->baseline() : baseline_).predictions;
  const std::span<const Label> of_range = sound.subspan(queries.first, queries.count);
  blank.predictions.assign(of_range.begin(), of_range.end());
  std::vector<TrialResult> results(samplings_.size(), blank);
  for (const auto& draw : draws_) {
    draw->run(trial, queries, results);
  }
  for (TrialResult& result : results) {
    for (std::size_t index = 0; index < queries.count; ++index) {
      const std::size_t query = queries.first + index;
      result.outcome.record(baseline_.labels[query], baseline_.predictions[query],
                            result.predictions[index], result.alarms[index]);
    }
  }
  return results;
}

std::vector<NamedFault> TrialRunner::lasting_faults(std::uint64_t trial) {
  std::vector<NamedFault> faults = draws_.at(0)->lasting_faults(trial);
  if (path_) {
    std::ranges::copy(path_->lasting_faults(trial), std::back_inserter(faults));
  }
  return faults;
}

Sampling TrialRunner::sampling(std::size_t protection) const { return samplings_.at(protection); }

}  // namespace hdsim::faultsim
