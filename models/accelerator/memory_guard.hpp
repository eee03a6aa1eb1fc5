#pragma once

#include <cstddef>
#include <vector>

#include <systemc>
#include <tlm>
#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include "faultsim/guard.hpp"
#include "models/accelerator/class_port.hpp"
#include "models/accelerator/plan.hpp"
#include "models/accelerator/planned_module.hpp"

namespace hdsim::models {

/// The protection in front of the associative memory: Razor detection with masking, parity or
/// SECDED. Its clients see packed words; the memory sees them with their check bits.
class MemoryGuard : public PlannedModule {
 public:
  sc_core::sc_vector<tlm_utils::simple_target_socket<MemoryGuard>> clients;
  tlm_utils::simple_initiator_socket<MemoryGuard> memory{"memory"};

  MemoryGuard(const sc_core::sc_module_name& name, const Clock& clock, const GuardPlan& plan,
              const ClassifierConfig& classifier, std::size_t client_count);

  /// What became of the flipped bits since the last call.
  faultsim::FlipCounts take_flips();

 private:
  void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
  sc_core::sc_time read(ClassBurst burst, std::span<std::uint8_t> words, ClassSideband& sideband,
                        const sc_core::sc_time& time);
  sc_core::sc_time write(std::size_t index, std::span<const std::uint8_t> words,
                         const sc_core::sc_time& time);
  /// When data that enters the guard's pipeline at `time` leaves it.
  sc_core::sc_time pass(const sc_core::sc_time& time);

  faultsim::Layout layout_;
  faultsim::Guard guard_;
  std::size_t word_bytes_;  ///< Of a class without its check bits.
  Cycles latency_;
  ClassPort port_;
  std::vector<std::uint8_t> stored_;  ///< A burst with its check bits.
  std::vector<UInt128> norms_;        ///< Of each class as written; empty unless norms are stored.
  faultsim::FlipCounts flips_;
  sc_core::sc_time booked_until_;
  Tally reads_;
  Tally writes_;
};

}  // namespace hdsim::models
