#include "models/common/clock.hpp"

#include <cmath>
#include <numeric>
#include <stdexcept>

namespace hdsim::models {

namespace {

std::uint64_t ticks_per_second() { return sc_core::sc_time(1, sc_core::SC_SEC).value(); }

}  // namespace

Clock::Clock(double frequency_mhz) : ticks_(ticks_per_second()) {
  const double hertz = std::round(frequency_mhz * 1e6);
  if (!(hertz >= 1 && hertz <= static_cast<double>(ticks_))) {
    throw std::invalid_argument("a clock's period must lie between the time resolution and 1 s");
  }
  cycles_ = static_cast<std::uint64_t>(hertz);
  const std::uint64_t common = std::gcd(ticks_, cycles_);
  ticks_ /= common;
  cycles_ /= common;
}

void Clock::overflow() {
  throw std::overflow_error("the simulation is longer than SystemC can count");
}

std::uint64_t picoseconds(const sc_core::sc_time& time) {
  constexpr std::uint64_t ps_per_second = 1'000'000'000'000;
  return static_cast<std::uint64_t>(UInt128{time.value()} * ps_per_second / ticks_per_second());
}

}  // namespace hdsim::models
