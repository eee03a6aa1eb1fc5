#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "faultsim/statistics.hpp"

namespace hdsim::faultsim {

struct LossAtVoltage {
  double voltage_v = 0;
  Estimate loss;
};

/// The lowest swept voltage at and above which the loss stays within a goal. A value is unset
/// where even the highest voltage misses the goal.
struct SafeVoltage {
  std::optional<double> value_v;  ///< Judged by the estimated losses.
  std::optional<double> low_v;    ///< Judged by the low ends of their intervals.
  std::optional<double> high_v;   ///< Judged by the high ends: safe with confidence.
};

/// `sweep` may be in any order.
[[nodiscard]] SafeVoltage lowest_safe_voltage(std::span<const LossAtVoltage> sweep,
                                              double max_loss);

/// The same chips, in the same order, at one voltage of a sweep.
struct ChipsAtVoltage {
  double voltage_v = 0;
  std::span<const TrialOutcome> chips;
};

/// Every chip's own lowest safe voltage.
struct ChipVoltages {
  std::vector<std::optional<double>> vmin_v;  ///< Unset for a chip that no swept voltage suits.
  /// The chip with the highest; among equals, the one that loses most where it first fails.
  std::size_t worst_chip = 0;

  /// The lowest voltage that is safe for at least this share of the chips; 0.5 gives the median.
  [[nodiscard]] std::optional<double> quantile_v(double share) const;
};

/// Covers the chips that were tried at every voltage. `sweep` may be in any order.
[[nodiscard]] ChipVoltages chip_voltages(std::span<const ChipsAtVoltage> sweep, double max_loss);

}  // namespace hdsim::faultsim
