#include "models/accelerator/trainer_stage.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <utility>

#include "hdc/quantizer.hpp"
#include "hdc/words.hpp"

namespace hdsim::models {

TrainerStage::TrainerStage(const sc_core::sc_module_name& name, const Clock& clock,
                           std::size_t fifo_depth, TrainerPlan plan,
                           const ClassifierConfig& classifier)
    : Stage(name, clock, fifo_depth),
      plan_(std::move(plan)),
      learner_(classifier.classes, classifier.dimensions, classifier.quantizer,
               classifier.training.value()),
      one_memory_(hdc::is_one_memory(classifier.quantizer)),
      port_(memory, hdc::packed_bytes(classifier.dimensions, classifier.quantizer.bits)),
      sample_(1, classifier.dimensions, classifier.query_bits),
      scores_(classifier.classes),
      samples_(*this, plan_.sample.actions),
      updates_(*this, plan_.update.actions),
      measured_classes_(*this, plan_.measure.actions),
      quantized_classes_(*this, plan_.quantize.actions) {
  port_.sideband().pace = plan_.quantize.cycles;
}

bool TrainerStage::is_ready_for(Command command) const {
  if (command == Command::Restore) {
    return learner_.epoch() > 0;
  }
  return quantized_ != (command == Command::Bundle || command == Command::Quantize);
}

void TrainerStage::execute(const Task& task) {
  if (task.command == Command::Bundle) {
    bundle_samples(task);
  } else if (task.command == Command::Quantize) {
    learner_.finish_bundling();
    quantized_ = true;
    time_.work(scores_.size() * plan_.measure.cycles);
    measured_classes_.count(scores_.size());
    if (!one_memory_) {
      store_all_classes();
    }
  } else if (task.command == Command::Restore) {
    learner_.restore_best();
    store_all_classes();
  } else if (task.scores_epoch) {
    score_epoch(task);
  } else {
    correct_samples(task);
  }
}

void TrainerStage::bundle_samples(const Task& task) {
  for (std::uint64_t index = 0; index < task.count; ++index) {
    const std::span<const std::uint8_t> record = receive();
    if (const std::optional<Trailer> trailer = take_sample(record)) {
      learner_.bundle(sample_.row(0), trailer->label);
      update_class(trailer->label);
    }
    if (task.has(option::store)) {
      send(index, record);
    }
    release();
  }
}

void TrainerStage::correct_samples(const Task& task) {
  for (std::uint64_t index = 0; index < task.count; ++index) {
    const std::optional<Trailer> trailer = take_scored_sample(receive());
    if (task.predicts()) {
      send_prediction(index, hdc::best_class(scores_));
    }
    if (trailer) {
      learn(*trailer, task.has(option::dictated));
    }
    release();

    const bool batch_ends = task.starts_batch(index + 1);
    if (batch_ends || index + 1 == task.count) {
      for (const Label label : learner_.refresh()) {
        if (!one_memory_) {
          store_class(label);
        }
      }
    }
    if (batch_ends) {
      refreshed.write(time_.now());
    }
  }
  if (task.command == Command::Retrain && !learner_.scores_epochs()) {
    learner_.end_epoch(0);
  }
}

void TrainerStage::score_epoch(const Task& task) {
  std::size_t misses = 0;
  for (std::uint64_t index = 0; index < task.count; ++index) {
    const std::optional<Trailer> trailer = take_scored_sample(receive());
    misses += trailer && trailer->label != hdc::best_class(scores_) ? 1U : 0U;
    release();
  }
  learner_.end_epoch(misses);
}

std::optional<Trailer> TrainerStage::take_scored_sample(std::span<const std::uint8_t> record) {
  const std::size_t score_bytes = std::span(scores_).size_bytes();
  std::memcpy(scores_.data(), record.last(score_bytes).data(), score_bytes);
  return take_sample(record);
}

std::optional<Trailer> TrainerStage::take_sample(std::span<const std::uint8_t> record) {
  const std::size_t vector_bytes = hdc::packed_bytes(sample_.dimensions(), sample_.bits());
  sample_.assign_packed(0, record.first(vector_bytes));
  Trailer trailer;
  std::memcpy(static_cast<void*>(&trailer), &record[vector_bytes], sizeof trailer);
  time_.work(plan_.sample.cycles);
  samples_.count();
  if (trailer.label >= scores_.size()) {
    ++bad_labels_;
    return std::nullopt;
  }
  return trailer;
}

void TrainerStage::learn(const Trailer& trailer, bool dictated) {
  if (dictated) {
    // The winner leads by more than any margin.
    std::fill(scores_.begin(), scores_.end(), hdc::Score{0, 1});
    const Label winner = trailer.rival < scores_.size() ? trailer.rival : trailer.label;
    scores_[winner].dot = std::numeric_limits<std::int32_t>::max();
  }
  if (const auto correction = learner_.learn(sample_.row(0), trailer.label, scores_)) {
    update_class(correction->added);
    update_class(correction->subtracted);
  }
}

void TrainerStage::update_class(Label label) {
  sc_core::sc_time end = clock().after(time_.now(), plan_.update.cycles);
  if (one_memory_) {
    // The lanes work in the associative memory itself, whose ports carry the class both ways.
    port_.read(label, time_.now());
    hdc::pack_words(learner_.model().integer.row(label), hdc::max_word_bits, port_.words());
    end = std::max(end, port_.write(label, time_.now()));
  }
  time_.spend_until(State::Busy, end);
  updates_.count();
}

void TrainerStage::store_class(Label label) {
  const hdc::Model& model = learner_.quantized();
  hdc::pack_words(model.words.row(label), model.bits, port_.words());
  time_.spend_until(State::Busy, port_.write(label, time_.now()));
  quantized_classes_.count();
}

void TrainerStage::store_all_classes() {
  for (Label label = 0; label < scores_.size(); ++label) {
    store_class(label);
  }
}

}  // namespace hdsim::models
