#include "reproduce/observation.hpp"

#include <fmt/format.h>

#include "study/analysis/figures.hpp"
#include "study/results/phase_tables.hpp"

namespace hdsim::reproduce {
namespace {

Boundary narrowest_boundary(const energy::Item& item) {
  if (item.site == energy::Site::Chip) {
    return item.is_static ? Boundary::Chip : Boundary::ChipDynamic;
  }
  return item.is_static ? Boundary::Board : Boundary::DdrTraffic;
}

void add_phase(Observation& observation, const platforms::PhaseResult& phase,
               const platforms::PhaseEnergy& energy, Boundary boundary) {
  const auto add = [&](const std::string& name, double total) {
    observation.quantities[fmt::format("{}.{}", name_of(phase.phase), name)] +=
        total / static_cast<double>(phase.samples);
  };
  add("time_s", phase.time_s);
  add("ddr_bytes", static_cast<double>(phase.ddr_bytes));
  for (const ModuleActivity& module : phase.modules) {
    add(module.module + ".energy_j", 0);
  }
  for (const energy::Item& item : energy.items) {
    if (narrowest_boundary(item) <= boundary) {
      add("energy_j", item.energy_j());
      add(item.module + ".energy_j", item.energy_j());
    }
  }
}

}  // namespace

Settings settings_of(const std::string& experiment, const study::Study& study,
                     std::size_t position) {
  const std::string data = study.point(position).dataset.name;
  Settings settings{{"experiment", experiment}, {"dataset", data.empty() ? "synthetic" : data}};
  const std::vector<std::string> values = study.swept_values(position);
  for (std::size_t index = 0; index < values.size(); ++index) {
    settings[study.swept_keys()[index]] = values[index];
  }
  return settings;
}

Observations observe(const std::string& experiment, const study::Results& results,
                     Boundary boundary) {
  Observations observations;
  for (const study::PointResult& point : results.points) {
    Observation& observation = observations.emplace_back();
    observation.settings = settings_of(experiment, results.study, point.position);
    if (!point.feasible()) {
      observation.shortfall = point.infeasibility;
      continue;
    }
    observation.shortfall = point.platform->training_shortfall;
    observation.loss = point.loss;
    for (const study::Figure& figure : study::figures()) {
      if (const std::optional<double> value = to_number(figure.at(point))) {
        observation.quantities.emplace(figure.name, *value);
      }
    }
    // The papers time a query that is alone.
    observation.quantities["latency_s"] = point.inference().latency.value().unloaded_s;
  }
  for_each_phase(results, [&](const study::PointResult& point, const platforms::PhaseResult& phase,
                              const platforms::PhaseEnergy& energy) {
    if (phase.samples > 0) {
      const auto index = static_cast<std::size_t>(&point - results.points.data());
      add_phase(observations[index], phase, energy, boundary);
    }
  });
  return observations;
}

}  // namespace hdsim::reproduce
