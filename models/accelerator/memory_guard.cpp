#include "models/accelerator/memory_guard.hpp"

#include <algorithm>
#include <utility>

#include "hdc/score.hpp"
#include "hdc/words.hpp"
#include "models/common/payload.hpp"

namespace hdsim::models {

MemoryGuard::MemoryGuard(const sc_core::sc_module_name& name, const Clock& clock,
                         const GuardPlan& plan, const ClassifierConfig& classifier,
                         std::size_t client_count)
    : PlannedModule(name, clock),
      clients("clients", client_count),
      layout_(classifier.classes, classifier.dimensions, classifier.quantizer.bits,
              classifier.protection),
      guard_(layout_, classifier.protection, classifier.seed),
      latency_(plan.latency_cycles),
      port_(memory, layout_.stored_bytes()),
      norms_(classifier.protection.norms == faultsim::Norms::Stored ? classifier.classes : 0),
      reads_(*this, plan.read),
      writes_(*this, plan.write) {
  for (auto& client : clients) {
    client.register_b_transport(this, &MemoryGuard::b_transport);
  }
}

faultsim::FlipCounts MemoryGuard::take_flips() { return std::exchange(flips_, {}); }

void MemoryGuard::b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  const std::optional<std::size_t> index = addressed_class(
      payload, layout_.classes, hdc::packed_bytes(layout_.dimensions, layout_.word_bits));
  if (!index) {
    return;
  }
  ClassSideband& sideband = *payload.get_extension<ClassSideband>();
  port_.sideband() = sideband;
  delay =
      delay_until(payload.is_write() ? write(*index, data_of(payload), time_at(delay))
                                     : read(*index, data_of(payload), sideband, time_at(delay)));
  sideband.stall = port_.sideband().stall;
  payload.set_response_status(tlm::TLM_OK_RESPONSE);
}

sc_core::sc_time MemoryGuard::read(std::size_t index, std::span<std::uint8_t> words,
                                   ClassSideband& sideband, const sc_core::sc_time& time) {
  const sc_core::sc_time arrival = port_.read(index, time);
  const faultsim::Recovered recovered =
      guard_.recover(port_.sideband().read, port_.words(), port_.sideband().flipped);
  std::copy_n(recovered.words.begin(), words.size(), words.begin());
  sideband.dropped = recovered.dropped;
  if (!norms_.empty()) {
    sideband.norm = norms_[index];
  }
  flips_ += recovered.flips;
  reads_.count();
  return pass(arrival);
}

sc_core::sc_time MemoryGuard::write(std::size_t index, std::span<const std::uint8_t> words,
                                    const sc_core::sc_time& time) {
  if (!norms_.empty()) {
    std::vector<hdc::Word> values(layout_.dimensions);
    hdc::unpack_words(words, layout_.word_bits, values);
    norms_[index] = hdc::squared_norm(values);
  }
  const std::vector<std::uint8_t> stored = guard_.encode(words);
  std::copy(stored.begin(), stored.end(), port_.words().begin());
  writes_.count();
  return port_.write(index, pass(time));
}

sc_core::sc_time MemoryGuard::pass(const sc_core::sc_time& time) {
  const sc_core::sc_time end = clock().after(time, latency_);
  if (end > booked_until_) {
    spend(State::Busy, std::max(time, booked_until_), end);
    booked_until_ = end;
  }
  return end;
}

}  // namespace hdsim::models
