#pragma once

#include <cstdint>
#include <limits>

#include <systemc>

#include "core/integers.hpp"

namespace hdsim::models {

/// A number of clock cycles, or the index of an edge counted from time zero.
using Cycles = std::uint64_t;

/// The edges of a clock, as arithmetic: it has no signal and costs no events. Each edge is rounded
/// to the time resolution on its own, so a period such as 1/173 MHz builds up no error.
class Clock {
 public:
  /// The frequency is taken to the nearest hertz.
  explicit Clock(double frequency_mhz);

  /// Throws std::overflow_error past the last time that SystemC can count, where it would wrap.
  [[nodiscard]] sc_core::sc_time time_of(Cycles edge) const {
    const UInt128 ticks = divide(UInt128{edge} * ticks_, cycles_);
    if (ticks >= std::numeric_limits<std::uint64_t>::max()) {
      overflow();
    }
    return sc_core::sc_time::from_value(static_cast<std::uint64_t>(ticks));
  }

  /// The first edge at or after `time`.
  [[nodiscard]] Cycles edge_at(const sc_core::sc_time& time) const {
    return static_cast<Cycles>(divide(UInt128{time.value()} * cycles_ + (ticks_ - 1), ticks_));
  }
  /// The first edge strictly after `time`.
  [[nodiscard]] Cycles edge_after(const sc_core::sc_time& time) const {
    return edge_at(sc_core::sc_time::from_value(time.value() + 1));
  }
  /// The end of `cycles` of work that starts on the first edge at or after `time`.
  [[nodiscard]] sc_core::sc_time after(const sc_core::sc_time& time, Cycles cycles) const {
    return time_of(edge_at(time) + cycles);
  }

 private:
  [[noreturn]] static void overflow();
  /// Modules ask for times so often that it pays to avoid a wide division, or any.
  static UInt128 divide(UInt128 dividend, std::uint64_t divisor) {
    const auto low = static_cast<std::uint64_t>(dividend);
    return divisor == 1 ? dividend : dividend == low ? low / divisor : dividend / divisor;
  }

  // `cycles_` periods last exactly `ticks_` units of the time resolution.
  std::uint64_t ticks_;
  std::uint64_t cycles_;
};

[[nodiscard]] std::uint64_t picoseconds(const sc_core::sc_time& time);

/// The absolute time that a TLM call with the annotation `delay` stands for.
[[nodiscard]] inline sc_core::sc_time time_at(const sc_core::sc_time& delay) {
  return sc_core::sc_time_stamp() + delay;
}

/// The annotation that stands for the absolute `time`; zero if that has passed.
[[nodiscard]] inline sc_core::sc_time delay_until(const sc_core::sc_time& time) {
  const sc_core::sc_time& now = sc_core::sc_time_stamp();
  return time > now ? time - now : sc_core::SC_ZERO_TIME;
}

}  // namespace hdsim::models
