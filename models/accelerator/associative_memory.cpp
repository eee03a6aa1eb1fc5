#include "models/accelerator/associative_memory.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "models/common/payload.hpp"

namespace hdsim::models {

AssociativeMemory::AssociativeMemory(const sc_core::sc_module_name& name, const Clock& clock,
                                     MemoryPlan plan)
    : Module(name, clock),
      plan_(std::move(plan)),
      cells_(plan_.layout.classes, plan_.layout.stored_bytes()),
      reads_(accesses("read", plan_.read)),
      writes_(accesses("write", plan_.write)) {
  socket.register_b_transport(this, &AssociativeMemory::b_transport);
}

void AssociativeMemory::undervolt(const faultsim::FaultConfig& faults, std::uint64_t seed) {
  faults_.emplace(plan_.layout, faults, seed);
}

void AssociativeMemory::b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  const std::optional<ClassBurst> burst =
      addressed_classes(payload, cells_.rows(), cells_.columns());
  if (!burst) {
    return;
  }
  ClassSideband& sideband = *payload.get_extension<ClassSideband>();
  const std::span<std::uint8_t> data = data_of(payload);
  if (payload.is_write()) {
    std::copy(data.begin(), data.end(), cells_.row(burst->first).begin());
    count(writes_, burst->count);
  } else {
    read(*burst, data, sideband);
    count(reads_, burst->count);
  }
  const std::span<ClassSignals> classes = std::span(sideband.classes).first(burst->count);
  reserve(time_at(delay), sideband.pace, classes);
  sideband.stall = plan_.port_cycles - std::min(plan_.port_cycles, sideband.pace);
  delay = delay_until(classes.back().moved_at);
  payload.set_response_status(tlm::TLM_OK_RESPONSE);
}

void AssociativeMemory::read(ClassBurst burst, std::span<std::uint8_t> data,
                             ClassSideband& sideband) {
  const std::size_t class_bytes = cells_.columns();
  std::copy_n(&cells_.values()[burst.first * class_bytes], data.size(), data.begin());
  sideband.trial = trial_;
  const bool sound = !faults_ || faults_->spares(trial_, sideband.query);
  for (std::size_t index = 0; index < burst.count; ++index) {
    std::vector<std::uint8_t>& flipped = sideband.classes[index].flipped;
    if (sound) {
      flipped.clear();
    } else {
      const std::span<const std::uint8_t> mask =
          faults_->corrupt({trial_, sideband.query, burst.first + index},
                           data.subspan(index * class_bytes, class_bytes));
      flipped.assign(mask.begin(), mask.end());
      const faultsim::BitString* stuck = faults_->stuck(trial_, burst.first + index);
      const auto hidden = stuck != nullptr ? stuck->bytes() : std::span<const std::uint8_t>();
      sideband.classes[index].stuck.assign(hidden.begin(), hidden.end());
    }
  }
}

void AssociativeMemory::reserve(const sc_core::sc_time& time, Cycles pace,
                                std::span<ClassSignals> classes) {
  // The ports are pipelined, so the class before hides this one's latency.
  const Cycles requested = clock().edge_at(time);
  sc_core::sc_time start = clock().time_of(std::max(requested, free_));
  free_ = std::max(requested + plan_.latency_cycles, free_);
  for (ClassSignals& signals : classes) {
    sc_core::sc_time end = clock().time_of(free_ + plan_.port_cycles);
    spend(State::Busy, start, end);
    free_ += std::max(plan_.port_cycles, pace);
    if (pace > plan_.port_cycles) {
      const sc_core::sc_time rows_end = std::exchange(end, clock().time_of(free_));
      spend(State::Blocked, rows_end, end);
    }
    signals.moved_at = end;
    start = end;
  }
}

AssociativeMemory::Accesses AssociativeMemory::accesses(const std::string& name, Action action) {
  std::uint64_t& scaled = counter(name, action);
  action.supply = Supply::Nominal;
  return {scaled, plan_.layout.safe_bits() > 0 ? &counter("safe_" + name, action) : nullptr};
}

void AssociativeMemory::count(const Accesses& accesses, std::size_t classes) const {
  accesses.scaled += classes * plan_.accesses;
  if (accesses.safe != nullptr) {
    // Splitting the running total keeps a share that is no whole number of accesses a class.
    const std::uint64_t total = accesses.scaled + *accesses.safe;
    *accesses.safe = static_cast<std::uint64_t>(UInt128{total} * plan_.layout.safe_bits() /
                                                plan_.layout.stored_bits());
    accesses.scaled = total - *accesses.safe;
  }
}

}  // namespace hdsim::models
