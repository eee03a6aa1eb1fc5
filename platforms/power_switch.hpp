#pragma once

#include <cstddef>

#include <systemc>

#include "platforms/board.hpp"

namespace hdsim::platforms {

/// The host's part in sleep. The chip sleeps once it has answered every query that it was told of,
/// and the next query wakes it. Both calls take how many of its command's queries are `announced`.
class PowerSwitch {
 public:
  PowerSwitch(Board& board, const Design& design, models::Command command);

  /// Returns whether the chip is asleep at that time.
  bool wait_until(const sc_core::sc_time& time, std::size_t announced);
  /// Waits for a query's arrival, and then until the chip is awake.
  void wake_at(const sc_core::sc_time& arrival, std::size_t announced);

  [[nodiscard]] const Rest& rest() const { return rest_; }

 private:
  Board& board_;
  bool sleeps_;
  sc_core::sc_time wake_time_;
  Rest rest_;
};

}  // namespace hdsim::platforms
