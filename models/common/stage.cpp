#include "models/common/stage.hpp"

#include <algorithm>

#include "models/common/payload.hpp"

namespace hdsim::models {

Stage::Stage(const sc_core::sc_module_name& name, double clock_mhz, std::size_t fifo_depth,
             std::size_t record_bytes, Cycles beats)
    : Module(name, Clock(clock_mhz)),
      fifo_("fifo", fifo_depth, record_bytes,
            beats > 0 ? std::optional(StreamFifo::Crossing{clock(), beats}) : std::nullopt),
      registers_(beats > 0 ? std::optional(Packet()) : std::nullopt) {
  input.bind(fifo_.socket);
  SC_THREAD(run);
}

void Stage::expect(std::uint64_t records, const sc_core::sc_time& start) {
  expected_ = fifo_.pushed() + records;
  time_.idle_until(start);
}

sc_core::sc_time Stage::await_idle() {
  while (done_ < std::max(expected_, fifo_.pushed())) {
    wait(progress_);
  }
  return time_.now();
}

void Stage::release() {
  fifo_.pop(time_);
  time_.keep_quantum();
}

void Stage::send(std::span<const std::uint8_t> record, std::uint64_t tag) {
  prepare_write(payload_, tag, record);
  time_.transport(output, payload_, State::Blocked);
  require_success(output, payload_);
}

void Stage::stream(std::span<const std::uint8_t> record, Cycles cycles) {
  if (payload_.get_extension<Streamed>() == nullptr) {
    payload_.set_extension(new Streamed(clock()));  // The payload owns it.
  }
  payload_.get_extension<Streamed>()->cycles = cycles;
  send(record);
}

void Stage::send_prediction(Prediction prediction) {
  send({reinterpret_cast<const std::uint8_t*>(&prediction), sizeof prediction});
}

void Stage::run() {
  while (true) {
    if (registers_) {
      fifo_.copy_out(time_, *registers_);
      time_.work(1);  // The FIFO's RAM answers a cycle late.
      time_.keep_quantum();
    }
    const Packet& packet = registers_ ? *registers_ : fifo_.front(time_);
    tag_ = packet.tag;
    process(packet.bytes);
    if (++done_ >= expected_) {
      progress_.notify();
    }
  }
}

}  // namespace hdsim::models
