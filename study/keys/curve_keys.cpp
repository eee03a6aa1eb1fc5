#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "study/keys/provisos.hpp"

namespace hdsim::study {
namespace {

using faultsim::ErrorCurve;

constexpr Proviso without_ber{[](const Point& point) { return !point.memory.ber; },
                              "without memory.ber"};
constexpr Proviso with_formula{
    [](const Point& point) { return point.platform.curve.points.empty(); },
    "without platform.error_rate.points"};

std::string check_curve_points(const Point& point) {
  const std::vector<faultsim::CurvePoint>& points = point.platform.curve.points;
  std::set<double> voltages;
  for (const auto& [voltage_v, ber] : points) {
    if (points.size() < 2 || !voltages.insert(voltage_v).second || ber > 1) {
      return "platform.error_rate.points needs two or more [volts, rate] pairs, at different "
             "voltages, with rates up to 1";
    }
  }
  if (!points.empty()) {
    const auto [lowest, highest] =
        std::ranges::minmax(points, {}, &faultsim::CurvePoint::voltage_v);
    if (highest.ber > lowest.ber) {
      return "the error rate of the curve rises with the voltage; check its columns";
    }
  }
  return "";
}

/// Real rates fall by orders of magnitude over a tenth of a volt. Continuing a level end would give
/// a sound supply the errors of a lowered one.
std::string check_curve_end(const Point& point) {
  const ErrorCurve& curve = point.platform.curve;
  if (curve.points.empty() || !only::with_random_faults.holds(point) || point.memory.ber ||
      !only::with_sram.holds(point)) {
    return "";
  }
  const auto [end_v, end_ber] =
      std::ranges::max(curve.points, {}, &faultsim::CurvePoint::voltage_v);
  if (faultsim::at_least(end_v, point.voltage_v()) || end_ber == 0 ||
      curve.ber(end_v + 0.1) < end_ber / 2) {
    return "";
  }
  return fmt::format(
      "{0} V is beyond the curve, which ends at {1} V and no longer falls there; add "
      "its rate at {0} V, even if that is 0",
      point.voltage_v(), end_v);
}

}  // namespace

void add_curve_keys(const Section<Point>& study) {
  const auto curve = study.section("platform", &Point::platform)
                         .section("error_rate", &platforms::PlatformConfig::curve)
                         .hardware()
                         .conditions()
                         .when(only::with_sram);
  const auto rates =
      curve.affects(Stage::FaultDraw).when(only::with_random_faults).when(without_ber);
  rates.add("scale", &ErrorCurve::scale, "The rate is scale * exp(-slope_per_v * volts).")
      .when(with_formula);
  rates.add("slope_per_v", &ErrorCurve::slope_per_v, "The slope in that formula.")
      .unit("/V")
      .when(with_formula);
  rates
      .add("points", &ErrorCurve::points,
           "A table of [volts, rate] in place of the formula, interpolated in the logarithm.")
      .volts()
      .word("none")
      .optional();
  rates.add_rule({"platform.error_rate.points", "platform.curve"}, check_curve_points);
  rates.add_rule({"platform.error_rate.points", "platform.curve"}, check_curve_end);

  const auto add_voltage = [](const Section<ErrorCurve>& section, std::string_view name,
                              std::optional<double> ErrorCurve::*field, std::string_view help) {
    return &section.add(name, field, help).volts().word("none").optional();
  };
  add_voltage(curve.when(only::with_random_faults), "valid_from_v", &ErrorCurve::valid_from_v,
              "No lower voltage meets a goal, nor does one below the first point of a table.")
      ->also_affects(Stage::FaultDraw, only::searches_voltage);
  add_voltage(rates.affects(Stage::Result), "valid_to_v", &ErrorCurve::valid_to_v,
              "A higher voltage draws a warning. For a table it defaults to the last point.");
  add_voltage(curve, "crash_v", &ErrorCurve::crash_v, "A point below it is infeasible.")
      ->also_affects(Stage::FaultDraw, only::searches_voltage);
}

}  // namespace hdsim::study
