#pragma once

#include <cstdint>
#include <vector>

#include <systemc>

#include "core/action.hpp"

namespace hdsim::models {

/// Sorts the time and the counts of the modules under `root` by voltage.
class UsageMeter {
 public:
  explicit UsageMeter(sc_core::sc_object& root) : root_(root) {}

  /// Books all since the last call to `memory_v`.
  void book(double memory_v);
  /// What was booked since the last call.
  [[nodiscard]] std::vector<Usage::Period> take();

 private:
  sc_core::sc_object& root_;
  std::vector<Usage::Period> periods_;
  std::vector<std::vector<std::uint64_t>> booked_;  ///< The counts of each module at that call.
  sc_core::sc_time booked_until_;
};

}  // namespace hdsim::models
