#include "models/accelerator/search_stage.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "hdc/words.hpp"

namespace hdsim::models {
namespace {

/// Changes no result: a longer burst would only fall out of the host's nearest cache.
constexpr std::size_t most_class_burst_bytes = 16384;

}  // namespace

SearchStage::SearchStage(const sc_core::sc_module_name& name, const Clock& clock,
                         std::size_t fifo_depth, SearchPlan plan,
                         const ClassifierConfig& classifier)
    : Stage(name, clock, fifo_depth),
      plan_(std::move(plan)),
      word_bits_(classifier.quantizer.bits),
      class_bytes_(hdc::packed_bytes(classifier.dimensions, word_bits_)),
      burst_classes_(std::max<std::size_t>(most_class_burst_bytes / class_bytes_, 1)),
      burst_(burst_classes_ * class_bytes_),
      port_(memory, class_bytes_),
      query_(1, classifier.dimensions, classifier.query_bits),
      scores_(classifier.classes),
      queries_(*this, plan_.query.actions),
      classes_(*this, plan_.score.actions) {
  port_.sideband().pace = plan_.score.cycles;
}

void SearchStage::execute(const Task& task) {
  const std::size_t query_bytes = hdc::packed_bytes(query_.dimensions(), query_.bits());
  const std::size_t score_bytes = std::span(scores_).size_bytes();
  for (std::uint64_t index = 0; index < task.count; ++index) {
    if (task.starts_batch(index)) {
      time_.spend_until(State::Blocked, refreshed.read());
    }
    const std::span<const std::uint8_t> record = receive();
    query_.assign_packed(0, record.first(query_bytes));
    score_classes(task.first_read + index);
    if (task.corrects()) {
      scored_record_.assign(record.begin(), record.end());
      scored_record_.resize(record.size() + score_bytes);
      std::memcpy(&scored_record_[record.size()], scores_.data(), score_bytes);
      release();
      send(index, scored_record_);
    } else {
      release();
      send_prediction(index, hdc::best_class(scores_));
    }
  }
}

void SearchStage::score_classes(std::uint64_t query_number) {
  const sc_core::sc_time start = time_.now();
  ClassSideband& sideband = port_.sideband();
  sideband.query = query_number;

  // All reads are asked for at the start, and the memory serves them back to back.
  sc_core::sc_time end = clock().after(start, plan_.query.cycles);
  Cycles stalls = 0;
  const hdc::HypervectorView query = query_.row(0);
  for (std::size_t first = 0; first < scores_.size(); first += burst_classes_) {
    const std::size_t count = std::min(burst_classes_, scores_.size() - first);
    const std::span<std::uint8_t> words = std::span(burst_).first(count * class_bytes_);
    end = std::max(end, port_.read(first, words, start));
    stalls += count * sideband.stall;
    for (std::size_t index = 0; index < count; ++index) {
      const ClassSignals& signals = sideband.classes[index];
      const hdc::Score score = hdc::score_packed(
          query, words.subspan(index * class_bytes_, class_bytes_), word_bits_, signals.dropped);
      scores_[first + index] = {score.dot, signals.norm.value_or(score.norm)};
    }
  }
  time_.spend_until(State::Starved, clock().after(start, stalls));
  time_.spend_until(State::Busy, clock().after(end, plan_.pipeline_cycles));
  queries_.count();
  classes_.count(scores_.size());
}

}  // namespace hdsim::models
