#include "models/memory/sram.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "models/common/payload.hpp"

namespace hdsim::models {
namespace {

void move_data(const tlm::tlm_generic_payload& payload, std::uint8_t* cells,
               std::span<std::uint8_t> data) {
  std::copy_n(payload.is_read() ? cells : data.data(), data.size(),
              payload.is_read() ? data.data() : cells);
}

}  // namespace

Sram::Sram(const sc_core::sc_module_name& name, const SramConfig& config)
    : Module(name, Clock(config.clock_mhz), Role::Memory),
      plan_(config),
      latency_(config.hardware.latency_cycles),
      seed_(config.seed),
      cells_(plan_.layout.classes * class_bytes()) {
  socket.register_b_transport(this, &Sram::b_transport);
  socket.register_transport_dbg(this, &Sram::transport_dbg);
}

void Sram::set_supply(double volts, const faultsim::ErrorCurve& curve,
                      faultsim::FaultConfig faults) {
  if (curve.crashes(volts)) {
    throw std::invalid_argument("the memory does not work at so low a supply");
  }
  set_faults(curve.faults_at(volts, std::move(faults)));
}

void Sram::b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  const std::size_t bytes = class_bytes();
  const std::optional<ClassBurst> burst = accept_burst(payload, plan_.layout.classes, bytes);
  if (!burst) {
    return;
  }
  ClassSideband& sideband = burst->sideband(payload, unheard_);
  const std::uint64_t query = sideband.query.value_or(next_read_);
  next_read_ = payload.is_read() ? std::max(next_read_, query + 1) : next_read_;
  const bool sound = payload.is_write() || !faults_ || faults_->spares(trial_, query);
  std::span<std::uint8_t> rest = data_of(payload);
  std::uint8_t* cells = &cells_[payload.get_address()];

  // The ports are pipelined, so the class before hides this one's latency.
  const Cycles requested = clock().edge_at(time_at(delay));
  sc_core::sc_time time = clock().time_of(std::max(requested, free_));
  free_ = std::max(requested + latency_, free_);
  std::uint64_t all_rows = 0;
  for (std::size_t index = 0; index < burst->count; ++index) {
    const std::size_t offset = index == 0 ? burst->offset : 0;
    const std::span<std::uint8_t> piece = rest.first(std::min(rest.size(), bytes - offset));
    rest = rest.subspan(piece.size());
    move_data(payload, std::exchange(cells, cells + piece.size()), piece);
    ClassSignals& signals = sideband.classes[index];
    signals.flipped.clear();
    if (!sound) {
      corrupt({trial_, query, burst->first + index}, offset, piece, signals);
    }
    const std::uint64_t rows = piece.size() == bytes
                                   ? plan_.class_rows
                                   : ceil_div((offset + piece.size()) * plan_.class_rows, bytes) -
                                         offset * plan_.class_rows / bytes;
    signals.moved_at = time = occupy(time, rows, sideband.pace);
    all_rows += rows;
  }
  count(payload.is_read() ? reads_ : writes_, all_rows);
  sideband.trial = trial_;
  sideband.stall = plan_.port_cycles - std::min(plan_.port_cycles, sideband.pace);
  delay = delay_until(time);
}

unsigned Sram::transport_dbg(tlm::tlm_generic_payload& payload) {
  if (payload.get_address() >= cells_.size() || payload.get_command() == tlm::TLM_IGNORE_COMMAND) {
    return 0;
  }
  const std::size_t bytes =
      std::min<std::size_t>(payload.get_data_length(), cells_.size() - payload.get_address());
  move_data(payload, &cells_[payload.get_address()], {payload.get_data_ptr(), bytes});
  return static_cast<unsigned>(bytes);
}

void Sram::corrupt(const faultsim::ClassRead& read, std::size_t offset,
                   std::span<std::uint8_t> data, ClassSignals& signals) {
  const std::span<const std::uint8_t> flips = faults_->flips(
      read, std::span(cells_).subspan(read.class_index * class_bytes(), class_bytes()));
  if (flips.empty()) {
    return;
  }
  signals.flipped.assign(&flips[offset], &flips[offset] + data.size());
  std::ranges::transform(data, signals.flipped, data.begin(), std::bit_xor<std::uint8_t>());
  const faultsim::BitString* stuck = faults_->stuck(read.trial, read.class_index);
  const auto hidden =
      stuck != nullptr ? stuck->bytes().subspan(offset, data.size()) : flips.first(0);
  signals.stuck.assign(hidden.begin(), hidden.end());
}

sc_core::sc_time Sram::occupy(const sc_core::sc_time& start, std::uint64_t rows, Cycles pace) {
  const Cycles cycles =
      rows == plan_.class_rows ? plan_.port_cycles : ceil_div(rows, plan_.rows_a_cycle);
  const sc_core::sc_time rows_end = clock().time_of(free_ + cycles);
  free_ += std::max(cycles, pace);
  sc_core::sc_time end = pace > cycles ? clock().time_of(free_) : rows_end;
  spend(State::Busy, start, rows_end);
  spend(State::Blocked, rows_end, end);
  return end;
}

Sram::Accesses Sram::accesses(const std::string& name, Action action) {
  std::uint64_t& scaled = counter(name, action);
  action.supply = Supply::Nominal;
  return {scaled, plan_.layout.safe_bits() > 0 ? &counter("safe_" + name, action) : nullptr};
}

void Sram::count(const Accesses& accesses, std::uint64_t rows) const {
  accesses.scaled += rows;
  if (accesses.safe != nullptr) {
    // Splitting the running total keeps a share that is no whole number of rows.
    const std::uint64_t total = accesses.scaled + *accesses.safe;
    *accesses.safe = static_cast<std::uint64_t>(UInt128{total} * plan_.layout.safe_bits() /
                                                plan_.layout.stored_bits());
    accesses.scaled = total - *accesses.safe;
  }
}

}  // namespace hdsim::models
