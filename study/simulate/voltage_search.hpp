#pragma once

#include <array>
#include <functional>
#include <optional>

#include "study/simulate/campaign.hpp"
#include "study/simulate/tolerance.hpp"

namespace hdsim::study {

/// Ranks the memory's voltages for one design; less is better.
using Demerit = std::function<std::array<double, 3>(double volts)>;

/// Finds a point's lowest safe voltage to 5 mV, starting from a forecast, and returns the trials at
/// the lowest voltage that `tolerance` admits. If it admits none, they are those at the lowest
/// voltage at which the model's own loss is safe with confidence, or else at the nominal one.
///
/// Where lower is not always better, `demerit` chooses among the voltages from that one up.
[[nodiscard]] TrialsRecord search_voltage(const Subject& subject, const Point& point,
                                          const Tolerance& tolerance, const Demerit& demerit,
                                          std::size_t threads);

/// The lowest voltage that passes, of those above `failing_v` and up to `top_v`.
[[nodiscard]] std::optional<double> raise_voltage(double failing_v, double top_v,
                                                  const std::function<bool(double volts)>& passes);

}  // namespace hdsim::study
