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
      word_bytes_(hdc::packed_bytes(layout_.dimensions, layout_.word_bits)),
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
  const std::optional<ClassBurst> burst = addressed_classes(payload, layout_.classes, word_bytes_);
  if (!burst) {
    return;
  }
  ClassSideband& sideband = *payload.get_extension<ClassSideband>();
  port_.sideband().pace = sideband.pace;
  port_.sideband().query = sideband.query;
  delay =
      delay_until(payload.is_write() ? write(burst->first, data_of(payload), time_at(delay))
                                     : read(*burst, data_of(payload), sideband, time_at(delay)));
  sideband.stall = port_.sideband().stall;
  payload.set_response_status(tlm::TLM_OK_RESPONSE);
}

sc_core::sc_time MemoryGuard::read(ClassBurst burst, std::span<std::uint8_t> words,
                                   ClassSideband& sideband, const sc_core::sc_time& time) {
  // With no check bits to strip, the memory delivers straight into the client's buffer.
  const std::size_t stored_bytes = port_.words().size();
  const bool in_place = stored_bytes == word_bytes_;
  stored_.resize(in_place ? 0 : burst.count * stored_bytes);
  const std::span<std::uint8_t> stored = in_place ? words : stored_;
  port_.read(burst.first, stored, time);

  const ClassSideband& from_memory = port_.sideband();
  sc_core::sc_time end;
  for (std::size_t index = 0; index < burst.count; ++index) {
    const ClassSignals& arrived = from_memory.classes[index];
    ClassSignals& passed = sideband.classes[index];
    if (in_place && arrived.flipped.empty()) {
      passed.dropped.clear();
    } else {
      const faultsim::Recovered recovered = guard_.recover(
          {from_memory.trial, from_memory.query, burst.first + index},
          stored.subspan(index * stored_bytes, stored_bytes), arrived.flipped, arrived.stuck);
      std::copy_n(recovered.words.begin(), word_bytes_, &words[index * word_bytes_]);
      passed.dropped.assign(recovered.dropped.begin(), recovered.dropped.end());
      flips_ += recovered.flips;
    }
    if (!norms_.empty()) {
      passed.norm = norms_[burst.first + index];
    }
    end = pass(arrived.moved_at);
  }
  reads_.count(burst.count);
  return end;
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
