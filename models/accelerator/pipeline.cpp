#include "models/accelerator/pipeline.hpp"

#include <algorithm>

namespace hdsim::models {

Pipeline::Pipeline(const sc_core::sc_module_name& name, const Blocks& blocks, bool monitored)
    : Datapath(name),
      loader_("loader", blocks.search.model, blocks.search.stream, blocks.search.clock_mhz),
      search_("search", blocks.search),
      guard_("guard", blocks.guard),
      memory_("memory", blocks.memory),
      switch_("switch", stages_.size() + (blocks.encoder ? 1 : 0) + (blocks.trainer ? 1 : 0) + 1),
      wiring_(monitored) {
  if (blocks.encoder) {
    stages_.push_back(&encoder_.emplace("encoder", *blocks.encoder));
  }
  if (blocks.trainer) {
    stages_.push_back(&trainer_.emplace("trainer", *blocks.trainer));
    trainer_->refreshed.bind(refreshed_);
    search_.refreshed.bind(refreshed_);
    wiring_.bind(trainer_->memory, guard_.clients[2]);
  }
  wiring_.bind(loader_.memory, guard_.clients[0]);
  wiring_.bind(search_.memory, guard_.clients[1]);
  wiring_.bind(guard_.memory, memory_.socket);
  guard_.noticed.bind(noticed);

  for (std::size_t port = 0; port < stages_.size(); ++port) {
    wiring_.bind(switch_.outputs[port], stages_[port]->input);
    wiring_.bind(stages_[port]->output, switch_.inputs[port]);
  }
  input.bind(switch_.inputs[stages_.size()]);
  switch_.outputs[stages_.size()].bind(output);
}

bool Pipeline::accepts(const Task& task) const {
  if (((task.encodes() || task.loads_items()) && !encoder_) || (task.trains() && !trainer_)) {
    return false;
  }
  if (task.command == Command::Restore) {
    return trainer_->learner().epoch() > 0;
  }
  // Bundling and quantizing come before any correction.
  return !task.trains() || trainer_->is_quantized() == task.corrects();
}

void Pipeline::begin(const Task& task) {
  using Lesson = Trainer::Lesson;
  task_ = task;
  last_port_ = stages_.size();
  // Scoring changes no class, so its pass is one batch.
  const Batches batches = task.corrects()
                              ? Batches{task.count, task.scores_epoch ? task.count : task.batch}
                              : Batches{};
  if (task.counts_classes()) {
    loader_.seek(task.first);
    chain(loader_, task.command == Command::LoadModel ? task.count : 0);
  }
  if (task.encodes() || task.loads_items()) {
    encoder_->set_mode(
        {task.first_read, task.loads_items() ? std::optional(task.first) : std::nullopt});
    chain(*encoder_, task.count);
  }
  if (task.searches()) {
    search_.set_mode({task.first_read, task.corrects(), batches});
    chain(search_, task.count);
  }
  if (task.trains()) {
    const Lesson lesson = task.scores_epoch                  ? Lesson::Score
                          : task.command == Command::Retrain ? Lesson::Retrain
                          : task.command == Command::Learn   ? Lesson::Online
                                                             : Lesson::Bundle;
    trainer_->set_mode({lesson, batches, task.has(option::dictated)});
    chain(*trainer_, task.labelled() ? task.count : 0);
  }
  switch_.connect(last_port_, stages_.size());
}

void Pipeline::chain(Stage& stage, std::uint64_t records) {
  const auto port = static_cast<std::size_t>(std::ranges::find(stages_, &stage) - stages_.begin());
  switch_.connect(std::exchange(last_port_, port), port);
  stage.expect(records, task_.start);
}

sc_core::sc_time Pipeline::drain() {
  // No record drives these, so the caller's thread does.
  if (task_.command == Command::SaveModel) {
    loader_.save(task_.count, task_.first_read);
  } else if (task_.command == Command::Scrub) {
    loader_.scrub(task_.count, task_.first_read);
  } else if (task_.command == Command::Quantize) {
    trainer_->quantize();
  } else if (task_.command == Command::Restore) {
    trainer_->restore_best();
  }
  sc_core::sc_time end;
  for (Stage* stage : stages_) {
    end = std::max(end, stage->await_idle());
  }
  return end;
}

std::uint32_t Pipeline::take_status() {
  return (trainer_ && trainer_->take_bad_label() ? status::bad_label : 0) |
         (trainer_ && trainer_->learner().finished() ? status::settled : 0);
}

void Pipeline::set_faults(const faultsim::FaultConfig& faults) {
  memory_.set_faults(faults);
  search_.set_faults(faults);
  if (encoder_) {
    encoder_->set_faults(faults);
  }
}

void Pipeline::set_trial(std::uint64_t trial) {
  memory_.set_trial(trial);
  search_.set_trial(trial);
  if (encoder_) {
    encoder_->set_trial(trial);
  }
}

faultsim::FlipCounts Pipeline::take_flips() {
  faultsim::FlipCounts flips = guard_.take_flips();
  flips.silent += search_.take_flips() + (encoder_ ? encoder_->take_flips() : 0);
  return flips;
}

}  // namespace hdsim::models
