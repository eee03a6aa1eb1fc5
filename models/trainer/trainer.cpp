#include "models/trainer/trainer.hpp"

#include <algorithm>
#include <cstring>
#include <limits>

#include "hdc/words.hpp"

namespace hdsim::models {

Trainer::Trainer(const sc_core::sc_module_name& name, const TrainerConfig& config)
    : Stage(name, config.clock_mhz, config.stream.fifo_depth,
            config.model.query_bytes() + sizeof(Trailer)),
      plan_(config),
      model_(config.model),
      learner_(model_.classes, model_.dimensions,
               {config.quantizer, model_.word_bits, model_.similarity}, config.training),
      scores_(model_.classes) {
  port_.sideband().pace = plan_.quantize.cycles;
}

void Trainer::quantize() {
  time_.idle_until(sc_core::sc_time_stamp());
  learner_.finish_bundling();
  quantized_ = true;
  time_.work(model_.classes * plan_.measure.cycles);
  measured_classes_.count(model_.classes);
  if (!plan_.one_memory) {
    store_all_classes();
  }
}

void Trainer::restore_best() {
  time_.idle_until(sc_core::sc_time_stamp());
  learner_.restore_best();
  store_all_classes();
}

void Trainer::process(std::span<const std::uint8_t> record) {
  const std::optional<Trailer> trailer = take_sample(record);
  if (mode_.lesson == Lesson::Online) {
    send_prediction(hdc::best_class(scores_));
  }
  if (trailer) {
    learn(*trailer);
  }
  if (mode_.lesson == Lesson::Bundle) {
    send(record);
  }
  release();
  end_sample();
}

std::optional<Trailer> Trainer::take_sample(std::span<const std::uint8_t> record) {
  sample_.assign_packed(0, record.first(model_.query_bytes()));
  Trailer trailer;
  std::memcpy(static_cast<void*>(&trailer), &record[model_.query_bytes()], sizeof trailer);
  if (mode_.lesson != Lesson::Bundle) {
    const std::size_t score_bytes = std::span(scores_).size_bytes();
    sc_assert(record.size() > score_bytes);
    std::memcpy(scores_.data(), record.last(score_bytes).data(), score_bytes);
  }
  time_.work(plan_.sample.cycles);
  samples_.count();
  if (trailer.label >= model_.classes) {
    bad_label_ = true;
    return std::nullopt;
  }
  return trailer;
}

void Trainer::learn(const Trailer& trailer) {
  if (mode_.lesson == Lesson::Bundle) {
    learner_.bundle(sample_.row(0), trailer.label);
    update_class(trailer.label);
    return;
  }
  if (mode_.lesson == Lesson::Score) {
    misses_ += trailer.label != hdc::best_class(scores_) ? 1U : 0U;
    return;
  }
  if (mode_.dictated) {
    // The winner leads by more than any margin.
    std::fill(scores_.begin(), scores_.end(), hdc::Score{0, 1});
    const Label winner = trailer.rival < scores_.size() ? trailer.rival : trailer.label;
    scores_[winner].dot = std::numeric_limits<std::int64_t>::max();
  }
  if (const auto correction = learner_.learn(sample_.row(0), trailer.label, scores_)) {
    update_class(correction->added);
    update_class(correction->subtracted);
  }
}

void Trainer::end_sample() {
  const bool batch_follows = mode_.batches.advance();
  const bool is_last = mode_.batches.done == mode_.batches.records;
  if (batch_follows || is_last) {
    for (const Label label : learner_.refresh()) {
      if (!plan_.one_memory) {
        store_class(label);
      }
    }
  }
  if (batch_follows && refreshed.size() > 0) {
    refreshed->write(time_.now());
  }
  if (is_last && mode_.lesson == (learner_.scores_epochs() ? Lesson::Score : Lesson::Retrain)) {
    learner_.end_epoch(std::exchange(misses_, 0));
  }
}

void Trainer::update_class(Label label) {
  sc_core::sc_time end = clock().after(time_.now(), plan_.update.cycles);
  if (plan_.one_memory) {
    // The lanes work in the associative memory itself, whose ports carry the class both ways.
    port_.read(label, time_in_step());
    hdc::pack_words(learner_.model().integer.row(label), hdc::max_word_bits, port_.words());
    end = std::max(end, port_.write(label, time_in_step()));
  }
  time_.spend_until(State::Busy, end);
  updates_.count();
}

void Trainer::store_class(Label label) {
  const hdc::Model& model = learner_.quantized();
  hdc::pack_words(model.words.row(label), model.bits, port_.words());
  time_.spend_until(State::Busy, port_.write(label, time_in_step()));
  quantized_classes_.count();
}

void Trainer::store_all_classes() {
  for (Label label = 0; label < scores_.size(); ++label) {
    store_class(label);
  }
}

}  // namespace hdsim::models
