#include "study/run/warnings.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "study/design.hpp"

namespace hdsim::study {

void warn_of_changed_data(const Study& study, const Plan& plan, Observer& observer) {
  const std::vector<std::string>& recorded = study.record().data_sha256;
  if (!recorded.empty() && !std::ranges::is_permutation(recorded, plan.data_sha256)) {
    observer.note(fmt::format("warning: {} was written for other data, so its results will differ",
                              study.file().string()));
  }
}

void warn_of_results(const Results& results, Observer& observer) {
  std::size_t at_end_of_curve = 0;
  std::size_t at_end_of_map = 0;
  std::optional<std::uint64_t> flips_by_fixed_map;
  for (const PointResult& result : results.points) {
    if (!result.feasible()) {
      continue;
    }
    const Point point = results.point(result);
    const faultsim::FaultConfig& faults = point.memory.faults;
    if (result.trials->search) {
      at_end_of_curve += is_beyond_curve(point.at_voltage(result.voltage_v - 0.005)) ? 1U : 0U;
      at_end_of_map +=
          faultsim::at_least(point.memory.map_lowest_v.value_or(0), result.voltage_v) ? 1U : 0U;
    }
    if (faults.has(faultsim::FaultKind::Map) && !faults.map.shuffle_banks) {
      flips_by_fixed_map = flips_by_fixed_map.value_or(0) + result.total.flips.total();
    }
  }
  for (const auto& [source, count] :
       {std::pair{"curve", at_end_of_curve}, {"map", at_end_of_map}}) {
    if (count > 0) {
      observer.note(fmt::format(
          "warning: the {} ends at {} of the voltages found, so lower ones may be safe too", source,
          count));
    }
  }
  if (flips_by_fixed_map == 0) {
    observer.note(
        "warning: the map flips no bit of the model, which fills its first banks; "
        "memory.map.shuffle_banks tries others");
  }
}

}  // namespace hdsim::study
