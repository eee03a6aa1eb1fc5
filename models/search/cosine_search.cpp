#include "models/search/cosine_search.hpp"

#include <algorithm>
#include <cstring>

namespace hdsim::models {

CosineSearch::CosineSearch(const sc_core::sc_module_name& name, const SearchConfig& config)
    : Stage(name, config.clock_mhz, config.stream.fifo_depth, config.model.query_bytes(),
            SearchPlan(config).query.cycles),
      plan_(config),
      model_(config.model),
      bias_(config.bias),
      pipeline_cycles_(config.hardware.pipeline_cycles),
      scores_(model_.classes) {
  // Changes no result: a longer burst would only fall out of the host's nearest cache.
  constexpr std::size_t most_burst_bytes = 16384;
  const std::size_t class_bytes = model_.class_bytes();
  burst_.resize(std::max<std::size_t>(most_burst_bytes / class_bytes, 1) * class_bytes);
  port_.sideband().pace = plan_.pace;
  if (config.lowered) {
    store_.emplace(model_.dimensions, model_.query_bits, plan_.query_banks, config.seed);
  }
}

void CosineSearch::set_faults(const faultsim::FaultConfig& faults) {
  if (store_) {
    store_->set_faults(faults);
  }
}

void CosineSearch::process(std::span<const std::uint8_t> record) {
  query_.assign_packed(0, record.first(model_.query_bytes()));
  score_classes();
  if (mode_.passes_scores) {
    const std::size_t score_bytes = std::span(scores_).size_bytes();
    scored_record_.assign(record.begin(), record.end());
    scored_record_.resize(record.size() + score_bytes);
    std::memcpy(&scored_record_[record.size()], scores_.data(), score_bytes);
    send(scored_record_);
  } else {
    send_prediction(hdc::best_class(scores_));
  }
  if (mode_.batches.advance()) {
    time_.spend_until(State::Blocked, refreshed->read());
  }
}

void CosineSearch::score_classes() {
  const sc_core::sc_time start = time_in_step();
  ClassSideband& sideband = port_.sideband();
  sideband.query = mode_.next_query++;
  flips_ += store_ ? store_->pass(trial_, *sideband.query, query_, 0) : 0;
  const std::size_t class_bytes = model_.class_bytes();
  const std::size_t burst_classes = burst_.size() / class_bytes;

  // All reads are asked for at the start, and the memory serves them back to back.
  sc_core::sc_time end = clock().after(start, scores_.size() * plan_.pace);
  Cycles stalls = scores_.size() * (plan_.pace - plan_.score.cycles);
  const hdc::HypervectorView query = query_.row(0);
  for (std::size_t first = 0; first < scores_.size(); first += burst_classes) {
    const std::size_t count = std::min(burst_classes, scores_.size() - first);
    const std::span<std::uint8_t> words = std::span(burst_).first(count * class_bytes);
    end = std::max(end, port_.read(first, words, start));
    stalls += count * sideband.stall;
    for (std::size_t index = 0; index < count; ++index) {
      const ClassSignals& signals = sideband.classes[index];
      const hdc::Score score =
          hdc::score_packed(query, words.subspan(index * class_bytes, class_bytes),
                            model_.word_bits, signals.dropped);
      scores_[first + index] = {
          score.dot, model_.has_norms() ? signals.norm.value_or(score.norm) : model_.dimensions};
    }
  }
  hdc::add_bias(bias_, scores_);
  time_.spend_until(State::Starved, clock().after(start, stalls));
  time_.spend_until(State::Busy, clock().after(end, pipeline_cycles_));
  queries_.count();
  classes_.count(scores_.size());
}

}  // namespace hdsim::models
