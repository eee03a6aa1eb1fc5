#include "models/guard/razor_guard.hpp"

#include <algorithm>
#include <utility>

#include "hdc/score.hpp"
#include "hdc/words.hpp"
#include "models/common/payload.hpp"

namespace hdsim::models {

RazorGuard::RazorGuard(const sc_core::sc_module_name& name, const GuardConfig& config)
    : Module(name, Clock(config.clock_mhz)),
      clients("clients", config.clients),
      plan_(config),
      guard_(plan_.layout, config.model.protection, config.seed),
      word_bytes_(config.model.class_bytes()),
      norms_(config.model.stores_norms() ? config.model.classes : 0) {
  for (auto& client : clients) {
    client.register_b_transport(this, &RazorGuard::b_transport);
  }
}

faultsim::FlipCounts RazorGuard::take_flips() { return std::exchange(flips_, {}); }

void RazorGuard::b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  const std::optional<ClassBurst> burst = accept_burst(payload, plan_.layout.classes, word_bytes_);
  if (!burst) {
    return;
  }
  ClassSideband& sideband = burst->sideband(payload, unheard_);
  port_.sideband().pace = sideband.pace;
  port_.sideband().query = sideband.query;

  // It protects whole classes, so it reads them to give or to change a part.
  const std::span<std::uint8_t> data = data_of(payload);
  const bool partial = data.size() < burst->count * word_bytes_;
  whole_.resize(partial ? burst->count * word_bytes_ : 0);
  const std::span<std::uint8_t> words = partial ? whole_ : data;
  sc_core::sc_time time = time_at(delay);
  if (payload.is_read() || partial) {
    time = read(*burst, words, sideband, time);
  }
  if (const auto part = words.subspan(burst->offset, data.size()); partial) {
    std::ranges::copy(payload.is_read() ? part : data, (payload.is_read() ? data : part).begin());
  }
  for (std::size_t index = 0; payload.is_write() && index < burst->count; ++index) {
    time = write(burst->first + index, words.subspan(index * word_bytes_, word_bytes_), time);
  }
  sideband.stall = port_.sideband().stall;
  delay = delay_until(time);
}

sc_core::sc_time RazorGuard::read(ClassBurst burst, std::span<std::uint8_t> words,
                                  ClassSideband& sideband, const sc_core::sc_time& time) {
  // With no check bits to strip, the memory delivers straight into the client's buffer.
  const std::size_t stored_bytes = port_.words().size();
  const bool in_place = stored_bytes == word_bytes_;
  stored_.resize(in_place ? 0 : burst.count * stored_bytes);
  const std::span<std::uint8_t> stored = in_place ? words : stored_;
  const sc_core::sc_time all_moved_at = port_.read(burst.first, stored, time);

  const ClassSideband& from_memory = port_.sideband();
  sc_core::sc_time end;
  faultsim::FlipCounts flips;
  for (std::size_t index = 0; index < burst.count; ++index) {
    const ClassSignals& arrived = from_memory.classes[index];
    ClassSignals& passed = sideband.classes[index];
    if (in_place && arrived.flipped.empty()) {
      passed.dropped.clear();
      passed.alarm = false;
    } else {
      const faultsim::Recovered recovered = guard_.recover(
          {from_memory.trial, from_memory.query.value_or(0), burst.first + index},
          stored.subspan(index * stored_bytes, stored_bytes), arrived.flipped, arrived.stuck);
      std::copy_n(recovered.words.begin(), word_bytes_, &words[index * word_bytes_]);
      passed.dropped.assign(recovered.dropped.begin(), recovered.dropped.end());
      passed.alarm = recovered.flips.raise_alarm();
      flips += recovered.flips;
    }
    if (!norms_.empty()) {
      passed.norm = norms_[burst.first + index];
    }
    // A memory that ignores the sideband tells only when the whole burst ended.
    end = pass(arrived.moved_at > time ? arrived.moved_at : all_moved_at);
  }
  flips_ += flips;
  if (flips.total() > flips.silent) {
    noticed.write({flips, end, from_memory.query.value_or(0)});
  }
  reads_.count(burst.count);
  return end;
}

sc_core::sc_time RazorGuard::write(std::size_t index, std::span<const std::uint8_t> words,
                                   const sc_core::sc_time& time) {
  if (!norms_.empty()) {
    std::vector<hdc::Word> values(plan_.layout.dimensions);
    hdc::unpack_words(words, plan_.layout.word_bits, values);
    norms_[index] = hdc::squared_norm(values);
  }
  const std::vector<std::uint8_t> stored = guard_.encode(words);
  std::copy(stored.begin(), stored.end(), port_.words().begin());
  writes_.count();
  return port_.write(index, pass(time));
}

sc_core::sc_time RazorGuard::pass(const sc_core::sc_time& time) {
  const sc_core::sc_time end = clock().after(time, plan_.latency_cycles);
  if (end > booked_until_) {
    spend(State::Busy, std::max(time, booked_until_), end);
    booked_until_ = end;
  }
  return end;
}

}  // namespace hdsim::models
