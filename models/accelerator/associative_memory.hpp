#pragma once

#include <cstdint>
#include <optional>

#include <systemc>
#include <tlm>
#include <tlm_utils/simple_target_socket.h>

#include "core/matrix.hpp"
#include "faultsim/fault_source.hpp"
#include "models/accelerator/plan.hpp"
#include "models/common/module.hpp"

namespace hdsim::models {

/// The banks of SRAM or block RAM that hold the classes. A transaction moves the stored bits of one
/// class. It grants no DMI, which would bypass the faults.
class AssociativeMemory : public Module {
 public:
  tlm_utils::simple_target_socket<AssociativeMemory> socket{"socket"};

  AssociativeMemory(const sc_core::sc_module_name& name, const Clock& clock, MemoryPlan plan);

  /// Lowers the supply: from now on reads fail as `faults` says. The cells keep their values.
  void undervolt(const faultsim::FaultConfig& faults, std::uint64_t seed);
  /// Picks the chip, and the draw of transient faults.
  void set_trial(std::uint64_t trial) { trial_ = trial; }

 private:
  /// Counts accesses, split between the supplies as the stored bits are.
  struct Accesses {
    std::uint64_t& scaled;
    std::uint64_t* safe;  ///< Null if no bit is on the safe supply.
  };

  void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
  /// Occupies the ports for one class, and returns when its last row has moved.
  sc_core::sc_time reserve(const sc_core::sc_time& time, Cycles pace);
  Accesses accesses(const std::string& name, Action action);
  void count(const Accesses& accesses) const;

  MemoryPlan plan_;
  Matrix<std::uint8_t> cells_;  ///< A row a class.
  std::optional<faultsim::FaultSource> faults_;
  std::uint64_t trial_ = 0;
  Cycles free_ = 0;
  Accesses reads_;
  Accesses writes_;
};

}  // namespace hdsim::models
