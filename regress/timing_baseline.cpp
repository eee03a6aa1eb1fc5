#include "regress/timing_baseline.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "study/analysis/figures.hpp"
#include "study/results/phase_tables.hpp"

namespace hdsim::regress {
namespace {

/// Prices pass through the maths library, whose last bits differ between machines.
double to_ten_digits(double value) {
  const std::string text = fmt::format("{:.9e}", value);
  std::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

void add_phase(TimingFigures& figures, const platforms::PhaseResult& phase,
               const platforms::PhaseEnergy& energy) {
  const std::string prefix = fmt::format("{}.", name_of(phase.phase));
  figures[prefix + "time_s"] = phase.time_s;
  figures[prefix + "cycles"] = static_cast<double>(phase.cycles);
  figures[prefix + "energy_j"] = to_ten_digits(energy.total_j());
  if (phase.latency) {
    figures[prefix + "latency_s"] = phase.latency->unloaded_s;
    figures[prefix + "latency_p99_s"] = phase.latency->p99_s;
  }
  for (const ModuleActivity& module : phase.modules) {
    figures[prefix + module.module + ".busy_s"] = study::to_seconds(module.busy_ps);
  }
  for (const auto& [module, joules] : energy.joules_by_module()) {
    figures[prefix + module + ".energy_j"] = to_ten_digits(joules);
  }
}

void add_lead_figures(TimingFigures& figures, const study::PointResult& point) {
  figures["feasible"] = point.feasible() ? 1.0 : 0.0;
  for (const std::string_view name : lead_figures) {
    const Cell cell = std::ranges::find(study::figures(), name, &study::Figure::name)->at(point);
    if (const std::optional<double> number = to_number(cell)) {
      figures[std::string(name)] = to_ten_digits(*number);
    } else if (cell != Cell()) {
      figures[std::string(name)] = cell;
    }
  }
}

Settings shared_settings(const study::Study& study) {
  Settings shared;
  for (std::size_t position = 0; position < study.size(); ++position) {
    for (const auto& [key, value] : study.values(position)) {
      std::string& known = shared.try_emplace(key, value).first->second;
      known = known == value ? value : "";
    }
  }
  std::erase_if(shared, [](const auto& setting) { return setting.second.empty(); });
  return shared;
}

}  // namespace

TimingBaseline timing_baseline(const study::Results& results) {
  TimingBaseline baseline{.study = results.study.name(),
                          .settings = shared_settings(results.study)};
  const auto figures_of = [&](const study::PointResult& point) -> TimingFigures& {
    return baseline.points[describe_point(results.study, point.position)];
  };
  for (const study::PointResult& point : results.points) {
    add_lead_figures(figures_of(point), point);
  }
  for_each_phase(results, [&](const study::PointResult& point, const auto& phase,
                              const auto& energy) { add_phase(figures_of(point), phase, energy); });
  return baseline;
}

}  // namespace hdsim::regress
