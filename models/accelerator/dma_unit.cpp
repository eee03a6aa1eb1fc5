#include "models/accelerator/dma_unit.hpp"

#include "models/common/payload.hpp"

namespace hdsim::models {

DmaUnit::DmaUnit(const sc_core::sc_module_name& name, const HardwareConfig& hardware,
                 Wiring& wiring)
    : sc_module(name),
      interconnect("interconnect", Clock(hardware.clock_mhz), hardware.bus, 2),
      reader("reader", interconnect.clock(), hardware.dma, hardware.bus.width_bits),
      writer("writer", interconnect.clock(), hardware.dma, hardware.bus.width_bits),
      burst_bytes_(hardware.dma.burst_bytes) {
  results.register_b_transport(this, &DmaUnit::b_transport);
  wiring.bind(output_, writer.stream);
  wiring.bind(reader.memory, interconnect.inputs[0]);
  wiring.bind(writer.memory, interconnect.inputs[1]);
}

void DmaUnit::begin(const Task& task) {
  task_ = task;
  times_.clear();
}

void DmaUnit::b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  const std::uint64_t index = payload.get_address();
  const std::span<const std::uint8_t> record = data_of(payload);
  payload.set_response_status(tlm::TLM_OK_RESPONSE);
  if (!task_.predicts()) {
    if (task_.moves_model() || task_.has(option::store)) {
      prepare_write(write_, task_.destination + index * task_.destination_stride, record);
      output_->b_transport(write_, delay);
    }
    return;
  }

  times_.push_back(time_at(delay));
  gathered_.insert(gathered_.end(), record.begin(), record.end());
  const bool full = gathered_.size() + sizeof(Prediction) > burst_bytes_;
  if (full || task_.has(option::gated) || index + 1 == task_.count) {
    const std::uint64_t end = task_.destination + (index + 1) * sizeof(Prediction);
    prepare_write(write_, end - gathered_.size(), gathered_);
    output_->b_transport(write_, delay);
    gathered_.clear();
  }
}

}  // namespace hdsim::models
