#include "energy/technology.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

namespace hdsim::energy {

double slowdown(const Technology& technology, double voltage_v) {
  const std::vector<DelayPoint>& table = technology.delay;
  if (table.empty()) {
    return 1;
  }
  const auto above = std::ranges::upper_bound(table, voltage_v, {}, &DelayPoint::voltage_v);
  if (above == table.begin()) {
    return above->factor;
  }
  const DelayPoint& below = *std::prev(above);
  if (above == table.end()) {
    return below.factor;
  }
  const double share = (voltage_v - below.voltage_v) / (above->voltage_v - below.voltage_v);
  return below.factor * std::pow(above->factor / below.factor, share);
}

std::optional<double> max_clock_mhz(const Technology& technology, double voltage_v) {
  const std::vector<ClockPoint>& table = technology.max_clock;
  const auto above = std::ranges::upper_bound(table, voltage_v, {}, &ClockPoint::voltage_v);
  if (above == table.begin()) {
    return std::nullopt;
  }
  const ClockPoint& below = *std::prev(above);
  if (above == table.end()) {
    return below.clock_mhz;
  }
  const double share = (voltage_v - below.voltage_v) / (above->voltage_v - below.voltage_v);
  return below.clock_mhz + share * (above->clock_mhz - below.clock_mhz);
}

}  // namespace hdsim::energy
