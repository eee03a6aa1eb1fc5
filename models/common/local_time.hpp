#pragma once

#include <systemc>
#include <tlm>

#include "models/common/module.hpp"

namespace hdsim::models {

/// The time of one pipeline stage's thread, which may run ahead of the kernel's. Every step
/// forward is booked to the module as busy, starved or blocked.
class LocalTime {
 public:
  explicit LocalTime(Module& module) : module_(module) {}

  [[nodiscard]] const sc_core::sc_time& now() const { return now_; }

  /// Moves on to `time`, if that is later, without booking it: the stage had no job.
  void idle_until(const sc_core::sc_time& time);
  /// Moves on to `time`, if that is later.
  void spend_until(State state, const sc_core::sc_time& time);
  /// Is busy for `cycles` from the next edge.
  void work(Cycles cycles) { spend_until(State::Busy, module_.clock().after(now_, cycles)); }

  /// Makes a blocking call at the local time, and books as `state` the time that it takes.
  void transport(tlm::tlm_initiator_socket<>& socket, tlm::tlm_generic_payload& payload,
                 State state);

  /// Waits for the kernel to catch up.
  void synchronise() const;
  /// Synchronises if the thread is a global quantum or more ahead. Call it once an item.
  void keep_quantum() const;

 private:
  Module& module_;
  sc_core::sc_time now_;
};

}  // namespace hdsim::models
