#include "models/accelerator/associative_memory.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "models/accelerator/class_port.hpp"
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
  const std::optional<std::size_t> index =
      addressed_class(payload, cells_.rows(), cells_.columns());
  if (!index) {
    return;
  }
  ClassSideband& sideband = *payload.get_extension<ClassSideband>();
  const std::span<std::uint8_t> data = data_of(payload);
  if (payload.is_write()) {
    std::copy(data.begin(), data.end(), cells_.row(*index).begin());
    count(writes_);
  } else {
    std::copy_n(cells_.row(*index).begin(), data.size(), data.begin());
    sideband.read.trial = trial_;
    sideband.read.class_index = *index;
    sideband.flipped =
        faults_ ? faults_->corrupt(sideband.read, data) : std::span<const std::uint8_t>{};
    count(reads_);
  }
  sideband.stall = plan_.port_cycles - std::min(plan_.port_cycles, sideband.pace);
  delay = delay_until(reserve(time_at(delay), sideband.pace));
  payload.set_response_status(tlm::TLM_OK_RESPONSE);
}

sc_core::sc_time AssociativeMemory::reserve(const sc_core::sc_time& time, Cycles pace) {
  // The ports are pipelined, so the class before hides this one's latency.
  const Cycles requested = clock().edge_at(time);
  const Cycles first_row = std::max(requested + plan_.latency_cycles, free_);
  const sc_core::sc_time rows_end = clock().time_of(first_row + plan_.port_cycles);
  spend(State::Busy, clock().time_of(std::max(requested, free_)), rows_end);
  free_ = first_row + std::max(plan_.port_cycles, pace);
  const sc_core::sc_time end = pace > plan_.port_cycles ? clock().time_of(free_) : rows_end;
  spend(State::Blocked, rows_end, end);
  return end;
}

AssociativeMemory::Accesses AssociativeMemory::accesses(const std::string& name, Action action) {
  std::uint64_t& scaled = counter(name, action);
  action.supply = Supply::Nominal;
  return {scaled, plan_.layout.safe_bits() > 0 ? &counter("safe_" + name, action) : nullptr};
}

void AssociativeMemory::count(const Accesses& accesses) const {
  accesses.scaled += plan_.accesses;
  if (accesses.safe != nullptr) {
    // Splitting the running total keeps a share that is no whole number of accesses a class.
    const std::uint64_t total = accesses.scaled + *accesses.safe;
    *accesses.safe = static_cast<std::uint64_t>(UInt128{total} * plan_.layout.safe_bits() /
                                                plan_.layout.stored_bits());
    accesses.scaled = total - *accesses.safe;
  }
}

}  // namespace hdsim::models
