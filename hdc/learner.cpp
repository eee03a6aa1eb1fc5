#include "hdc/learner.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>
#include <utility>

#include "core/random.hpp"
#include "hdc/kernels/lanewise.hpp"

namespace hdsim::hdc {
namespace {

// ReHD stops once the error moves by less than 0.1% over three epochs.
constexpr std::size_t settling_epochs = 3;
constexpr double settled_change = 0.001;

/// The most similar class other than `label`; the lowest index wins a tie.
Label best_rival(std::span<const Score> scores, Label label) {
  Label rival = label == 0 ? 1 : 0;
  for (Label other = rival + 1; other < scores.size(); ++other) {
    if (other != label && outranks(scores[other], scores[rival])) {
      rival = other;
    }
  }
  return rival;
}

/// The cosine times the sample's norm.
double projected_length(const Score& score) {
  return score.norm == 0
             ? 0
             : static_cast<double>(score.dot) / std::sqrt(static_cast<double>(score.norm));
}

void add_to_class(Matrix<Word>& integer, Label label, const HypervectorView& sample,
                  std::int32_t sign) {
  if (label >= integer.rows() || sample.dimensions != integer.columns()) {
    throw std::invalid_argument("a sample or its label does not fit the model");
  }
  kernels::accumulate(sample, sign, integer.row(label).data());
}

}  // namespace

std::vector<std::uint32_t> epoch_order(std::size_t samples, std::uint64_t seed, std::size_t epoch) {
  std::vector<std::uint32_t> order(samples);
  std::iota(order.begin(), order.end(), 0);
  RandomStream(seed, "epoch order", {epoch}).shuffle(std::span{order});
  return order;
}

Learner::Learner(std::size_t classes, std::size_t dimensions, const QuantizerConfig& quantizer,
                 const TrainingConfig& training)
    : quantizer_(quantizer), training_(training) {
  if (quantizer.bits < 1 || quantizer.bits > max_word_bits || training.batch == 0) {
    throw std::invalid_argument("a word has 1 to 32 bits, and a batch at least one sample");
  }
  model_.integer = {classes, dimensions};
}

Learner::Learner(const TrainedModel& trained, const QuantizerConfig& quantizer,
                 const TrainingConfig& training)
    : Learner(0, 0, quantizer, training) {
  model_.integer = trained.integer;
  model_.quantizer = trained.quantizer;
  model_.quantized = trained.quantized;
}

void Learner::bundle(const HypervectorView& sample, Label label) {
  add_to_class(model_.integer, label, sample, +1);
}

void Learner::finish_bundling() {
  model_.quantizer = Quantizer::fit(quantizer_, model_.integer);
  model_.quantized = model_.quantizer.apply(model_.integer);
}

std::optional<Correction> Learner::learn(const HypervectorView& sample, Label label,
                                         std::span<const Score> scores) {
  if (label >= scores.size()) {
    throw std::invalid_argument("a label names no class");
  }
  const auto position = static_cast<std::uint32_t>(current_.samples++);
  ++since_refresh_;
  Label rival = best_class(scores);
  if (rival != label) {
    ++current_.misses;
  } else {
    if (training_.margin <= 0 || scores.size() == 1) {
      return std::nullopt;
    }
    rival = best_rival(scores, label);
    // A lead in dot product is measured against the length of the sample's own class.
    const double lead = quantizer_.similarity == Similarity::Dot
                            ? projected_length({scores[label].dot - scores[rival].dot,
                                                squared_norm(model_.quantized.words.row(label))})
                            : projected_length(scores[label]) - projected_length(scores[rival]);
    if (lead >= training_.margin * std::sqrt(static_cast<double>(squared_norm(sample)))) {
      return std::nullopt;
    }
  }
  add_to_class(model_.integer, label, sample, +1);
  add_to_class(model_.integer, rival, sample, -1);
  stale_.insert(stale_.end(), {label, rival});
  return current_.corrections.emplace_back(Correction{position, label, rival});
}

bool Learner::refresh_due() const {
  return is_one_memory(quantizer_) ? !stale_.empty() : since_refresh_ >= training_.batch;
}

std::vector<Label> Learner::refresh() {
  std::vector<Label> changed = std::exchange(stale_, {});
  std::sort(changed.begin(), changed.end());
  changed.erase(std::unique(changed.begin(), changed.end()), changed.end());
  for (const Label label : changed) {
    model_.quantizer.apply(model_.integer.row(label), model_.quantized.words.row(label));
  }
  since_refresh_ = 0;
  return changed;
}

void Learner::end_epoch(std::size_t final_misses) {
  current_.final_misses = final_misses;
  const auto errors = [](const EpochLog& log) {
    return std::pair{log.final_misses, log.corrections.size()};
  };
  const bool best = !scores_epochs() || model_.best_epoch == 0 ||
                    errors(current_) <= errors(model_.epochs[model_.best_epoch - 1]);
  model_.epochs.push_back(std::exchange(current_, {}));
  if (best) {
    model_.best_epoch = model_.epochs.size();
    best_integer_ = model_.integer;
  }
}

bool Learner::finished() const {
  if (epoch() >= training_.epochs) {
    return true;
  }
  if (epoch() < settling_epochs) {
    return false;
  }
  const auto recent = std::span{model_.epochs}.last(settling_epochs);
  const auto [fewest, most] =
      std::minmax_element(recent.begin(), recent.end(), [](const EpochLog& a, const EpochLog& b) {
        return a.corrections.size() < b.corrections.size();
      });
  return static_cast<double>(most->corrections.size() - fewest->corrections.size()) <
         settled_change * static_cast<double>(most->samples);
}

void Learner::restore_best() {
  if (model_.best_epoch != 0) {
    model_.integer = best_integer_;
    model_.quantized = model_.quantizer.apply(model_.integer);
  }
}

}  // namespace hdsim::hdc
