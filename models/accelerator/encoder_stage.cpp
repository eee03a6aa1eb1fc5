#include "models/accelerator/encoder_stage.hpp"

#include <utility>

#include "hdc/words.hpp"

namespace hdsim::models {

EncoderStage::EncoderStage(const sc_core::sc_module_name& name, const Clock& clock,
                           std::size_t fifo_depth, const EncoderPlan& plan, hdc::Encoder encoder)
    : Stage(name, clock, fifo_depth),
      encoder_(std::move(encoder)),
      cycles_(plan.sample.cycles),
      encoded_(1, encoder_.dimensions(), encoder_.bits()),
      samples_(*this, plan.sample.actions) {}

void EncoderStage::execute(const Task& task) {
  const bool has_taker = task.command != Command::Encode || task.has(option::store);
  for (std::uint64_t index = 0; index < task.count; ++index) {
    encode(receive());
    time_.work(cycles_);
    samples_.count();
    release();
    if (has_taker) {
      send(index, record_);
    }
  }
}

void EncoderStage::encode(std::span<const std::uint8_t> sample) {
  encoder_.encode({reinterpret_cast<const Feature*>(sample.data()), encoder_.features()}, encoded_,
                  0);
  record_.resize(hdc::packed_bytes(encoded_.dimensions(), encoded_.bits()));
  hdc::pack(encoded_.row(0), record_);
  const std::span<const std::uint8_t> trailer = sample.subspan(encoder_.features());
  record_.insert(record_.end(), trailer.begin(), trailer.end());
}

}  // namespace hdsim::models
