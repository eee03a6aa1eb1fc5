#include "study/results/results.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "study/simulate/design.hpp"

namespace hdsim::study {

const Scenario& Candidate::scenario_of(std::size_t point) const {
  return *std::ranges::find(scenarios, point, [](const Scenario& one) { return one.front(); });
}

Point Results::point(const PointResult& result) const {
  const Point point = study.point(result.position);
  return result.feasible() ? at_found_voltage(point, *result.trials) : point;
}

std::vector<Replicate> Results::replicates(const Scenario& scenario) const {
  std::vector<Replicate> all;
  std::set<std::uint64_t> seeds;
  for (const std::size_t index : scenario) {
    std::ranges::copy_if(
        points[index].replicates, std::back_inserter(all),
        [&](const Replicate& replicate) { return seeds.insert(replicate.seed).second; });
  }
  return all;
}

std::vector<Replicate> Results::last_runs(const Scenario& scenario) const {
  const PointResult& point = points[scenario.front()];
  return point.was_tried_again() ? point.confirmation->replicates : replicates(scenario);
}

std::optional<double> Results::found_voltage_v(const Candidate& design) const {
  std::optional<double> highest_v;
  for (const Scenario& scenario : design.scenarios) {
    for (const Replicate& run : replicates(scenario)) {
      if (run.trials && run.trials->search) {
        highest_v = std::max(highest_v.value_or(0), run.trials->search->voltage_v);
      }
    }
  }
  return highest_v;
}

std::string describe_point(const Study& study, std::size_t position,
                           std::optional<SweptKey::Kind> kind) {
  const std::vector<std::string> values = study.swept_values(position);
  std::vector<std::string> settings;
  for (std::size_t index = 0; index < values.size(); ++index) {
    if (!values[index].empty() && (!kind || study.swept_key(index).kind == kind)) {
      settings.push_back(study.swept_keys()[index] + "=" + values[index]);
    }
  }
  return settings.empty() && !kind ? "the only point" : fmt::to_string(fmt::join(settings, ", "));
}

}  // namespace hdsim::study
