#pragma once

#include <cstddef>
#include <vector>

#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include "faultsim/guard.hpp"
#include "models/common/module.hpp"
#include "models/guard/flip_report.hpp"
#include "models/guard/guard_plan.hpp"
#include "models/memory/class_port.hpp"

namespace hdsim::models {

/// The protection in front of the associative memory: it masks what Razor flags, or decodes parity
/// or SECDED. Its clients see packed words; the memory sees them with their check bits.
class RazorGuard : public Module {
 public:
  sc_core::sc_vector<tlm_utils::simple_target_socket<RazorGuard>> clients;
  tlm_utils::simple_initiator_socket<RazorGuard> memory{"memory"};
  tlm::tlm_analysis_port<FlipReport> noticed{"noticed"};  ///< It may be left unbound.

  explicit RazorGuard(const sc_core::sc_module_name& name, const GuardConfig& config = {});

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

  GuardPlan plan_;
  faultsim::Guard guard_;
  std::size_t word_bytes_;  ///< Of a class without its check bits.
  ClassPort port_{memory, plan_.layout.stored_bytes()};
  ClassSideband unheard_;             ///< For a payload that has none.
  std::vector<std::uint8_t> whole_;   ///< The classes of which a payload has only a part.
  std::vector<std::uint8_t> stored_;  ///< A burst with its check bits.
  std::vector<UInt128> norms_;        ///< Of each class as written; empty unless norms are stored.
  faultsim::FlipCounts flips_;
  sc_core::sc_time booked_until_;
  Tally reads_{*this, plan_.read};
  Tally writes_{*this, plan_.write};
};

}  // namespace hdsim::models
