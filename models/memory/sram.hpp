#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <tlm_utils/simple_target_socket.h>

#include "faultsim/error_curve.hpp"
#include "faultsim/fault_source.hpp"
#include "models/common/module.hpp"
#include "models/memory/class_port.hpp"
#include "models/memory/sram_plan.hpp"

namespace hdsim::models {

/// The associative memory: banks of SRAM or block RAM whose reads fail as their supply falls. Class
/// `i` starts at byte `i * class_bytes()`. It grants no DMI, which would bypass the faults.
class Sram : public Module {
 public:
  tlm_utils::simple_target_socket<Sram> socket{"socket"};

  explicit Sram(const sc_core::sc_module_name& name, const SramConfig& config = {});

  /// With the check bits.
  [[nodiscard]] std::size_t class_bytes() const { return plan_.layout.stored_bytes(); }

  /// From now on reads fail at the rate that `curve` has at `volts`, in the manner of `faults`. The
  /// cells keep their values. Throws std::invalid_argument below the curve's crash voltage.
  void set_supply(double volts, const faultsim::ErrorCurve& curve,
                  faultsim::FaultConfig faults = {});
  /// The same at the rate that `faults` gives.
  void set_faults(const faultsim::FaultConfig& faults) {
    if (plan_.read.supply == Supply::Memory) {
      faults_.emplace(plan_.layout, faults, seed_, plan_.banks);
    }
  }
  /// Picks the chip, and the draw of transient faults.
  void set_trial(std::uint64_t trial) { trial_ = trial; }

 private:
  /// Counts rows, split between the supplies as the stored bits are.
  struct Accesses {
    std::uint64_t& scaled;
    std::uint64_t* safe;  ///< Null if no bit is on the safe supply.
  };

  void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
  unsigned transport_dbg(tlm::tlm_generic_payload& payload);
  /// Turns a copy of a class's bytes from `offset` into what this read gives.
  void corrupt(const faultsim::ClassRead& read, std::size_t offset, std::span<std::uint8_t> data,
               ClassSignals& signals);
  /// Occupies the ports from `start` for `rows`, but for at least `pace`. Returns the end.
  sc_core::sc_time occupy(const sc_core::sc_time& start, std::uint64_t rows, Cycles pace);
  Accesses accesses(const std::string& name, Action action);
  void count(const Accesses& accesses, std::uint64_t rows) const;

  SramPlan plan_;
  Cycles latency_;
  std::uint64_t seed_;
  std::vector<std::uint8_t> cells_;
  std::optional<faultsim::FaultSource> faults_;
  std::uint64_t trial_ = 0;
  std::uint64_t next_read_ = 0;  ///< The number of a read that brings none.
  ClassSideband unheard_;        ///< For a payload that has none.
  Cycles free_ = 0;
  Accesses reads_ = accesses("read", plan_.read);
  Accesses writes_ = accesses("write", plan_.write);
};

}  // namespace hdsim::models
