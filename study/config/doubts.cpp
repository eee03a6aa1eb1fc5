#include "study/config/doubts.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "study/config/conditions.hpp"

namespace hdsim::study {
namespace {

bool rises_with_voltage(const faultsim::ErrorCurve& curve) {
  if (curve.points.empty()) {
    return false;
  }
  const auto [lowest, highest] =
      std::ranges::minmax(curve.points, {}, &faultsim::CurvePoint::voltage_v);
  return highest.ber > lowest.ber;
}

bool chips_differ(const MemorySettings& memory) {
  faultsim::FaultConfig faults = memory.faults;
  faults.ber = faultsim::max_ber;  // The question is not whether they do at this voltage.
  return sampling_unit(faults, memory.protection) == faultsim::SamplingUnit::Chip;
}

}  // namespace

void Doubts::note(const Point& point) {
  if (only::with_random_faults.holds(point)) {
    note_rate(point);
  }
  const std::optional<double>& lowest_v = point.memory.map_lowest_v;
  if (lowest_v && !faultsim::at_least(point.voltage_v(), *lowest_v) &&
      !point.platform.curve.crashes(point.voltage_v())) {
    others_.insert(fmt::format(
        "the map {} ends at {} V, so it understates the faults at any lower memory.voltage",
        point.memory.map_file.filename().string(), *lowest_v));
  }
  note_goal(point);
}

void Doubts::note_rate(const Point& point) {
  const bool is_fixed = point.memory.supply.mode == Supply::Mode::Fixed;
  if (point.memory.ber) {
    if (is_fixed && !only::with_map.holds(point)) {
      others_.insert("memory.ber sets the error rate, so memory.voltage does not change it");
    }
    return;
  }
  const faultsim::ErrorCurve& curve = point.platform.curve;
  if (const double volts = point.voltage_v();
      is_fixed && curve.extrapolates(volts) && !curve.crashes(volts)) {
    extrapolated_v_[point.presets.curve].insert(volts);
  }
  if (rises_with_voltage(curve)) {
    others_.insert(
        fmt::format("the error rate of the curve {} rises with the voltage; check its columns",
                    point.presets.curve));
  }
}

void Doubts::note_goal(const Point& point) {
  if (point.goal.min_yield && !chips_differ(point.memory)) {
    others_.insert(
        "goal.min_yield says little where every chip is alike; memory.faults: permanent makes them "
        "differ");
  }
  if (point.goal.safe_loss() >= 0.5) {
    others_.insert(
        fmt::format("goal.max_loss allows {:.3g} points of accuracy; one point is 0.01 or 1%",
                    100 * point.goal.safe_loss()));
  }
}

void Doubts::report(std::vector<std::string>& warnings) const {
  for (const auto& [curve, voltages] : extrapolated_v_) {
    const std::string which = voltages.size() <= 4
                                  ? fmt::format("{} V", fmt::join(voltages, ", "))
                                  : fmt::format("{} values between {} and {} V", voltages.size(),
                                                *voltages.begin(), *voltages.rbegin());
    warnings.push_back(
        fmt::format("memory.voltage is outside the range of the curve {} at {}; "
                    "the error rate is extrapolated there",
                    curve, which));
  }
  warnings.insert(warnings.end(), others_.begin(), others_.end());
}

}  // namespace hdsim::study
