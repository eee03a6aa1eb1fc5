#include "study/run/warnings.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

namespace hdsim::study {
namespace {

void warn_of_changed_data(const Study& study, const Plan& plan, Observer& observer) {
  const std::vector<std::string>& recorded = study.record().data_sha256;
  if (!recorded.empty() && !std::ranges::is_permutation(recorded, plan.data_sha256)) {
    observer.note(fmt::format("warning: {} was written for other data, so its results will differ",
                              study.file().string()));
  }
}

void warn_of_other_widths(const Study& study, const Plan& plan, Inputs& inputs,
                          Observer& observer) {
  std::map<std::pair<std::string, unsigned>, std::set<unsigned>> widths_run;
  for (const PlannedModel& model : plan.models) {
    const Point point = study.point(model.points.front());
    if (const std::optional<unsigned> bits = inputs.stated_bits(point)) {
      widths_run[{point.import, *bits}].insert(point.model.quantizer.bits);
    }
  }
  for (const auto& [import, widths] : widths_run) {
    if (const auto& [file, bits] = import; !widths.contains(bits)) {
      observer.note(
          fmt::format("warning: {} holds {}-bit words, which are fitted anew to model.bits, {}",
                      file, bits, fmt::join(widths, " and ")));
    }
  }
}

}  // namespace

void warn_of_inputs(const Study& study, const Plan& plan, Inputs& inputs, Observer& observer) {
  warn_of_changed_data(study, plan, observer);
  warn_of_other_widths(study, plan, inputs, observer);
}

void warn_of_results(const Results& results, Observer& observer) {
  std::size_t extrapolated = 0;
  std::size_t at_end_of_map = 0;
  std::optional<std::uint64_t> flips_by_fixed_map;
  for (const PointResult& result : results.points) {
    if (!result.feasible()) {
      continue;
    }
    const Point point = results.point(result);
    const faultsim::FaultConfig& faults = point.memory.faults;
    if (result.trials->search) {
      extrapolated += result.ber && point.platform.curve.extrapolates(result.voltage_v) ? 1U : 0U;
      at_end_of_map +=
          faultsim::at_least(point.memory.map_lowest_v.value_or(0), result.voltage_v) ? 1U : 0U;
    }
    if (faults.has(faultsim::FaultKind::Map) && !faults.map.shuffle_banks) {
      flips_by_fixed_map = flips_by_fixed_map.value_or(0) + result.total.flips.total();
    }
  }
  if (extrapolated > 0) {
    observer.note(
        fmt::format("warning: the error rate is extrapolated at {} of the voltages found, which "
                    "are outside the curve's range",
                    extrapolated));
  }
  if (at_end_of_map > 0) {
    observer.note(fmt::format(
        "warning: the map ends at {} of the voltages found, so lower ones may be safe too",
        at_end_of_map));
  }
  if (flips_by_fixed_map == 0) {
    observer.note(
        "warning: the map flips no bit of the model, which fills its first banks; "
        "memory.map.shuffle_banks tries others");
  }
}

}  // namespace hdsim::study
