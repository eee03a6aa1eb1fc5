#include "energy/technology.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

namespace hdsim::energy {
namespace {

std::optional<double> clock_by_law_mhz(const SpeedLaw& law, double voltage_v) {
  if (law.scale_mhz == 0 || voltage_v < law.least_v) {
    return std::nullopt;
  }
  const double volts = std::min(voltage_v, law.most_v);
  const double excess_v = volts - law.threshold_v;
  const double overdrive_v =
      std::max(excess_v, 0.0) +
      law.softness_v * std::log1p(std::exp(-std::abs(excess_v) / law.softness_v));
  return law.scale_mhz * std::pow(overdrive_v, law.alpha) / volts;
}

std::optional<double> listed_clock_mhz(const Technology& technology, double voltage_v) {
  const std::vector<ClockPoint>& table = technology.max_clock;
  if (table.empty()) {
    return clock_by_law_mhz(technology.speed, voltage_v);
  }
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

}  // namespace

double SramAccess::pj(double rows, double port_bits) const {
  return reference_pj * std::pow(port_bits / reference_port_bits, size_exponent + width_exponent) *
         std::lerp(std::pow(rows / reference_rows, size_exponent), 1.0, floor_share);
}

double least_logic_v(const Technology& technology) {
  return !technology.max_clock.empty() ? technology.max_clock.front().voltage_v
         : technology.limits_clock()   ? technology.speed.least_v
         : !technology.delay.empty()   ? technology.delay.front().voltage_v
                                       : technology.nominal_v;
}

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

double critical_path_s(const Technology& technology, double voltage_v,
                       std::span<const Path> paths) {
  const PathDelays& delays = technology.paths;
  double longest_ns = 0;
  for (const auto& [gates, selects, carries, sums] : paths) {
    longest_ns = std::max(longest_ns, delays.register_ns + gates * delays.gate_ns +
                                          selects * delays.select_ns + carries * delays.carry_ns +
                                          sums * delays.sum_ns);
  }
  const std::optional<double> nominal_mhz = listed_clock_mhz(technology, technology.nominal_v);
  const std::optional<double> own_mhz = listed_clock_mhz(technology, voltage_v);
  return longest_ns * 1e-9 * (nominal_mhz && own_mhz ? *nominal_mhz / *own_mhz : 1);
}

std::optional<double> max_clock_mhz(const Technology& technology, double voltage_v,
                                    std::span<const Path> paths) {
  const std::optional<double> listed_mhz = listed_clock_mhz(technology, voltage_v);
  const double path_s = critical_path_s(technology, voltage_v, paths);
  return listed_mhz && path_s > 0 ? std::min(*listed_mhz, 1e-6 / path_s) : listed_mhz;
}

}  // namespace hdsim::energy
