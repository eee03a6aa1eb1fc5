#include "models/accelerator/stage.hpp"

#include "models/common/payload.hpp"

namespace hdsim::models {

Stage::Stage(const sc_core::sc_module_name& name, const Clock& clock, std::size_t fifo_depth)
    : PlannedModule(name, clock), fifo_("fifo", fifo_depth) {
  input.bind(fifo_.socket);
  SC_THREAD(run);
}

void Stage::begin(const Task& task) {
  task_ = task;
  begun_.notify();
}

sc_core::sc_time Stage::await_idle() {
  while (task_) {
    wait(ended_);
  }
  return time_.now();
}

void Stage::release() {
  fifo_.pop(time_);
  time_.keep_quantum();
}

void Stage::send(std::uint64_t index, std::span<const std::uint8_t> record) {
  prepare_write(payload_, index, record);
  time_.transport(output, payload_, State::Blocked);
}

void Stage::send_prediction(std::uint64_t index, Prediction prediction) {
  send(index, {reinterpret_cast<const std::uint8_t*>(&prediction), sizeof prediction});
}

void Stage::run() {
  while (true) {
    while (!task_) {
      wait(begun_);
    }
    time_.idle_until(task_->start);
    execute(*task_);
    task_.reset();
    ended_.notify();
  }
}

}  // namespace hdsim::models
