#pragma once

#include "study/simulate/campaign.hpp"
#include "study/simulate/tolerance.hpp"

namespace hdsim::study {

/// Finds a point's lowest safe voltage by bisection, to 5 mV, and returns the trials at the lowest
/// voltage that `tolerance` admits. If it admits none, they are those at the lowest voltage at
/// which the model's own loss is safe with confidence, or else at the nominal one.
[[nodiscard]] TrialsRecord search_voltage(const Subject& subject, const Point& point,
                                          const Tolerance& tolerance, std::size_t threads);

}  // namespace hdsim::study
