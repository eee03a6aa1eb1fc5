#include "study/config/doubts.hpp"

#include <fmt/format.h>

#include "study/config/conditions.hpp"

namespace hdsim::study {

void Doubts::note(const Point& point) {
  const faultsim::ErrorCurve& curve = point.platform.curve;
  const double volts = point.voltage_v();
  if (only::with_random_faults.holds(point) && !point.memory.ber &&
      point.memory.supply.mode == Supply::Mode::Fixed && curve.extrapolates(volts) &&
      !curve.crashes(volts)) {
    extrapolated_v_[point.presets.curve].insert(volts);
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
}

}  // namespace hdsim::study
