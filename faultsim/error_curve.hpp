#pragma once

#include <optional>
#include <vector>

#include "faultsim/fault_config.hpp"

namespace hdsim::faultsim {

/// A cell that fails half the time already tells nothing of its value.
inline constexpr double max_ber = 0.5;

/// Compares voltages, forgiving the rounding of a sweep's steps.
[[nodiscard]] constexpr bool at_least(double voltage_v, double limit_v) {
  return voltage_v >= limit_v - 1e-9;
}

struct CurvePoint {
  double voltage_v = 0;
  double ber = 0;

  bool operator==(const CurvePoint&) const = default;
};

/// A memory's bit-error rate against its supply: the table `points` or, where that is empty, the
/// formula `scale * exp(-slope_per_v * voltage)`.
struct ErrorCurve {
  double scale = 0;
  double slope_per_v = 0;
  std::vector<CurvePoint> points;  ///< At least two, at distinct voltages, in any order.

  /// The voltages between which the curve holds. Unset, they are a table's ends.
  std::optional<double> valid_from_v;
  std::optional<double> valid_to_v;
  std::optional<double> crash_v;  ///< Below it the memory does not work at all.

  /// At most `max_ber`. A table is interpolated in the logarithm of the rate, or linearly next to
  /// a rate of zero, and its end segments are continued. Throws std::invalid_argument for a table
  /// with one point or a repeated voltage.
  [[nodiscard]] double ber(double voltage_v) const;
  /// `faults` at this voltage and its rate.
  [[nodiscard]] FaultConfig faults_at(double voltage_v, FaultConfig faults) const;
  /// Whether the rate at this voltage is an extrapolation, which deserves a warning. Above a table
  /// that ends at a rate of zero it is not.
  [[nodiscard]] bool extrapolates(double voltage_v) const;
  /// Whether the voltage is below the curve's range or its table or, with neither, at the cap.
  [[nodiscard]] bool ends_above(double voltage_v) const;
  [[nodiscard]] bool crashes(double voltage_v) const;

  bool operator==(const ErrorCurve&) const = default;
};

}  // namespace hdsim::faultsim
