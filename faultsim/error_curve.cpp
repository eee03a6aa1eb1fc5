#include "faultsim/error_curve.hpp"

#include <algorithm>
#include <stdexcept>

#include "faultsim/portable_math.hpp"

namespace hdsim::faultsim {
namespace {

bool lower_voltage(const CurvePoint& a, const CurvePoint& b) { return a.voltage_v < b.voltage_v; }

double look_up(std::vector<CurvePoint> points, double voltage_v) {
  std::sort(points.begin(), points.end(), lower_voltage);
  const auto same_voltage = [](const CurvePoint& a, const CurvePoint& b) {
    return a.voltage_v == b.voltage_v;
  };
  if (points.size() < 2 ||
      std::adjacent_find(points.begin(), points.end(), same_voltage) != points.end()) {
    throw std::invalid_argument("an error curve needs two or more points at distinct voltages");
  }
  for (const CurvePoint& point : points) {
    if (at_least(voltage_v, point.voltage_v) && at_least(point.voltage_v, voltage_v)) {
      return point.ber;
    }
  }

  const auto above = std::upper_bound(points.begin() + 1, points.end() - 1,
                                      CurvePoint{.voltage_v = voltage_v}, lower_voltage);
  const CurvePoint& low = *(above - 1);
  const CurvePoint& high = *above;
  const double along = (voltage_v - low.voltage_v) / (high.voltage_v - low.voltage_v);
  if (low.ber == 0 || high.ber == 0) {
    return low.ber + along * (high.ber - low.ber);
  }
  return low.ber * portable::exp(along * portable::log(high.ber / low.ber));
}

}  // namespace

double ErrorCurve::ber(double voltage_v) const {
  const double rate =
      points.empty() ? scale * portable::exp(-slope_per_v * voltage_v) : look_up(points, voltage_v);
  return std::clamp(rate, 0.0, max_ber);
}

FaultConfig ErrorCurve::faults_at(double voltage_v, FaultConfig faults) const {
  faults.voltage_v = voltage_v;
  faults.ber = ber(voltage_v);
  return faults;
}

bool ErrorCurve::extrapolates(double voltage_v) const {
  std::optional<double> to_v = valid_to_v;
  if (const auto highest = std::ranges::max_element(points, lower_voltage);
      highest != points.end() && highest->ber > 0) {
    to_v = to_v.value_or(highest->voltage_v);
  }
  return ends_above(voltage_v) || (to_v && !at_least(*to_v, voltage_v));
}

bool ErrorCurve::ends_above(double voltage_v) const {
  if (valid_from_v && !at_least(voltage_v, *valid_from_v)) {
    return true;
  }
  return points.empty() ? !valid_from_v && ber(voltage_v) >= max_ber
                        : !at_least(voltage_v, std::ranges::min(points, lower_voltage).voltage_v);
}

bool ErrorCurve::crashes(double voltage_v) const {
  return crash_v && !at_least(voltage_v, *crash_v);
}

}  // namespace hdsim::faultsim
