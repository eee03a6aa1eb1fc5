#include "models/accelerator/controller.hpp"

#include <algorithm>
#include <utility>

#include "hdc/learner.hpp"
#include "hdc/quantizer.hpp"
#include "hdc/words.hpp"

namespace hdsim::models {

Controller::Controller(const sc_core::sc_module_name& name, const Clock& clock,
                       const ControllerConfig& config, ClassifierConfig classifier, DmaUnit& dma,
                       Datapath& datapath)
    : Module(name, clock),
      registers("registers", clock, config.access_cycles),
      start_cycles_(config.start_cycles),
      classifier_(std::move(classifier)),
      dma_(dma),
      datapath_(datapath) {
  registers.set(Register::Identity, accelerator_identity);
  registers.set(Register::Version, register_map_version);
  registers.set(Register::Features, classifier_.encoder ? classifier_.encoder->features() : 0);
  registers.set(Register::Dimensions, classifier_.dimensions);
  registers.set(Register::Classes, classifier_.classes);
  registers.set(Register::WordBits, classifier_.quantizer.bits);
  registers.set(Register::QueryBits, classifier_.query_bits);
  registers.listen(
      [this](Register written, const sc_core::sc_time& time) { on_write(written, time); });
  SC_THREAD(complete_tasks);
}

void Controller::on_write(Register name, const sc_core::sc_time& time) {
  if (name == Register::Command) {
    const Task task = latch_task(time);
    if (task_) {
      registers.change_status(status::refused, 0);
    } else if (can_carry_out(task)) {
      spend(State::Busy, time, task.start);
      start(task);
    } else {
      registers.change_status(status::done | status::refused, 0);
    }
    first_is_fresh_ = false;
  } else if (name == Register::First) {
    first_is_fresh_ = true;
  } else if (name == Register::Ready && task_ && task_->has(option::gated)) {
    fetch_up_to(registers.get(Register::Ready), std::max(time, task_->start));
  }
}

Task Controller::latch_task(const sc_core::sc_time& time) const {
  const bool corrections_show_at_once = hdc::is_one_memory(classifier_.quantizer);
  const auto command = static_cast<Command>(registers.get(Register::Command));
  const bool replays = first_is_fresh_ && Task{.command = command}.predicts();
  return {.command = command,
          .options = registers.get(Register::Options),
          .source = registers.get_address(Register::Source),
          .source_stride = registers.get(Register::SourceStride),
          .destination = registers.get_address(Register::Destination),
          .destination_stride = registers.get(Register::DestinationStride),
          .first = registers.get(Register::First),
          .first_read = replays ? registers.get(Register::First) : next_read_,
          .count = registers.get(Register::Count),
          .batch = corrections_show_at_once ? 1 : registers.get(Register::Batch),
          .start = clock().after(time, start_cycles_)};
}

bool Controller::can_carry_out(const Task& task) const {
  const bool is_known =
      task.counts_classes() || task.loads_items() || task.takes_samples() || task.trains();
  const std::uint64_t most_records = task.counts_classes()              ? classifier_.classes
                                     : task.command == Command::Retrain ? max_epoch_samples
                                                                        : UINT64_MAX;
  const bool is_pointless = task.corrects() ? task.batch == 0 || task.count == 0
                                            : task.command == Command::Encode && !task.encodes();
  return is_known && !is_pointless && task.first + task.count <= most_records &&
         datapath_.accepts(task);
}

void Controller::start(const Task& task) {
  registers.change_status(status::busy, status::done | status::errors);
  order_.clear();
  if (task.command == Command::Retrain) {
    order_ = hdc::epoch_order(task.first + task.count, classifier_.seed, epochs_++);
  }
  registers.set(Register::Ready, 0);
  begin_pass(task);
  started_.notify();
}

void Controller::begin_pass(const Task& task) {
  task_ = task;
  if (task.searches() || task.command == Command::SaveModel || task.command == Command::Scrub) {
    next_read_ = std::max(next_read_, task.first_read + task.count);
  }
  released_ = 0;
  fetch_times_.clear();
  datapath_.begin(task);
  dma_.begin(task);
  if (!task.has(option::gated)) {
    fetch_up_to(task.count, task.start);
  }
}

void Controller::await_pass() {
  const sc_core::sc_time drained_at = datapath_.drain();
  wait(delay_until(clock().after(std::max(drained_at, dma_.writer.drain()), 0)));
}

void Controller::score_epoch() {
  Task scoring = *task_;
  scoring.scores_epoch = true;
  scoring.options &= ~option::gated;
  scoring.first_read = next_read_;
  scoring.start = clock().after(sc_core::sc_time_stamp(), start_cycles_);
  spend(State::Busy, sc_core::sc_time_stamp(), scoring.start);
  begin_pass(scoring);
  await_pass();
}

void Controller::fetch_up_to(std::uint64_t records, const sc_core::sc_time& time) {
  const std::uint64_t bytes = record_bytes(*task_);
  records = std::min(records, task_->count);
  if (bytes == 0 || records <= released_) {
    return;
  }
  const std::uint64_t first = std::exchange(released_, records);
  dma_.reader.start(
      records - first,
      [this, first, bytes](std::uint64_t offset, const sc_core::sc_time& fetch_time) {
        const std::uint64_t index = first + offset;
        const std::uint64_t record = order_.empty() ? index : order_[task_->first + index];
        fetch_times_.push_back(fetch_time);
        return Fetch{task_->source + record * task_->source_stride, bytes, index};
      },
      time);
}

std::uint64_t Controller::record_bytes(const Task& task) const {
  if (task.command == Command::LoadModel) {
    return hdc::packed_bytes(classifier_.dimensions, classifier_.quantizer.bits);
  }
  if (task.loads_items()) {
    return classifier_.encoder->sample_bytes();
  }
  if (!task.takes_samples()) {
    return 0;
  }
  const std::uint64_t sample_bytes =
      task.encodes() ? classifier_.encoder->sample_bytes()
                     : hdc::packed_bytes(classifier_.dimensions, classifier_.query_bits);
  return sample_bytes + (task.labelled() ? sizeof(Trailer) : 0);
}

void Controller::complete_tasks() {
  std::uint64_t bus_errors = 0;
  while (true) {
    while (!task_) {
      wait(started_);
    }
    await_pass();
    if (task_->command == Command::Retrain && classifier_.training->keep == hdc::KeptEpoch::Best) {
      score_epoch();
    }

    std::uint32_t outcome = status::done | datapath_.take_status();
    if (const auto errors = dma_.reader.errors() + dma_.writer.errors();
        std::exchange(bus_errors, errors) != errors) {
      outcome |= status::bus_error;
    }
    task_.reset();
    registers.change_status(outcome, status::busy | status::settled);
  }
}

}  // namespace hdsim::models
