#include "models/accelerator/collector.hpp"

#include "models/common/clock.hpp"
#include "models/common/payload.hpp"

namespace hdsim::models {

Collector::Collector(const sc_core::sc_module_name& name, std::size_t burst_bytes)
    : sc_module(name), burst_bytes_(burst_bytes) {
  input.register_b_transport(this, &Collector::b_transport);
}

void Collector::begin(const Task& task) {
  task_ = task;
  times_.clear();
}

void Collector::b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  const std::uint64_t index = payload.get_address();
  const std::span<const std::uint8_t> record = data_of(payload);
  payload.set_response_status(tlm::TLM_OK_RESPONSE);
  if (!task_.predicts()) {
    prepare_write(write_, task_.destination + index * task_.destination_stride, record);
    output->b_transport(write_, delay);
    return;
  }

  times_.push_back(time_at(delay));
  gathered_.insert(gathered_.end(), record.begin(), record.end());
  const bool full = gathered_.size() + sizeof(Prediction) > burst_bytes_;
  if (full || task_.has(option::gated) || index + 1 == task_.count) {
    const std::uint64_t end = task_.destination + (index + 1) * sizeof(Prediction);
    prepare_write(write_, end - gathered_.size(), gathered_);
    output->b_transport(write_, delay);
    gathered_.clear();
  }
}

}  // namespace hdsim::models
