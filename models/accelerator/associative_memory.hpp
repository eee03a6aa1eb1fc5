#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include <systemc>
#include <tlm>
#include <tlm_utils/simple_target_socket.h>

#include "core/matrix.hpp"
#include "faultsim/fault_source.hpp"
#include "models/accelerator/class_port.hpp"
#include "models/accelerator/plan.hpp"
#include "models/common/module.hpp"

namespace hdsim::models {

/// The banks of SRAM or block RAM that hold the classes. A transaction moves the stored bits of
/// whole classes. It grants no DMI, which would bypass the faults.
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
  void read(ClassBurst burst, std::span<std::uint8_t> data, ClassSideband& sideband);
  /// Occupies the ports for `classes` back to back, and notes when each has moved.
  void reserve(const sc_core::sc_time& time, Cycles pace, std::span<ClassSignals> classes);
  Accesses accesses(const std::string& name, Action action);
  void count(const Accesses& accesses, std::size_t classes) const;

  MemoryPlan plan_;
  Matrix<std::uint8_t> cells_;  ///< A row a class.
  std::optional<faultsim::FaultSource> faults_;
  std::uint64_t trial_ = 0;
  Cycles free_ = 0;
  Accesses reads_;
  Accesses writes_;
};

}  // namespace hdsim::models
