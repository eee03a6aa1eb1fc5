#include "models/accelerator/search_stage.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "hdc/words.hpp"

namespace hdsim::models {

SearchStage::SearchStage(const sc_core::sc_module_name& name, const Clock& clock,
                         std::size_t fifo_depth, SearchPlan plan,
                         const ClassifierConfig& classifier)
    : Stage(name, clock, fifo_depth),
      plan_(std::move(plan)),
      word_bits_(classifier.quantizer.bits),
      port_(memory, hdc::packed_bytes(classifier.dimensions, word_bits_)),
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
    score_classes(task.first + index);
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
  sideband.read.query = query_number;

  // All reads are asked for at the start, and the memory serves them back to back.
  sc_core::sc_time end = clock().after(start, plan_.query.cycles);
  Cycles stalls = 0;
  for (std::size_t index = 0; index < scores_.size(); ++index) {
    end = std::max(end, port_.read(index, start));
    stalls += sideband.stall;
    hdc::Score& score = scores_[index];
    score = hdc::score_packed(query_.row(0), port_.words(), word_bits_, sideband.dropped);
    score.norm = sideband.norm.value_or(score.norm);
  }
  time_.spend_until(State::Starved, clock().after(start, stalls));
  time_.spend_until(State::Busy, clock().after(end, plan_.pipeline_cycles));
  queries_.count();
  classes_.count(scores_.size());
}

}  // namespace hdsim::models
