#include "study/results/phase_tables.hpp"

#include "formats/table.hpp"
#include "platforms/budget.hpp"
#include "study/simulate/design.hpp"

namespace hdsim::study {
namespace {

using PhaseRows =
    std::function<std::vector<Row>(const platforms::PhaseResult&, const platforms::PhaseEnergy&)>;

void write_by_phase(std::ostream& stream, const Results& results, const Row& columns,
                    const PhaseRows& rows_of) {
  std::vector<std::string> keys = results.study.swept_keys();
  keys.emplace_back("phase");
  write_csv_row(stream, keyed_row(keys, columns));
  for_each_phase(results, [&](const PointResult& point, const platforms::PhaseResult& phase,
                              const platforms::PhaseEnergy& energy) {
    std::vector<std::string> values = results.study.swept_values(point.position);
    values.emplace_back(name_of(phase.phase));
    for (const Row& cells : rows_of(phase, energy)) {
      write_csv_row(stream, keyed_row(values, cells));
    }
  });
}

}  // namespace

void for_each_phase(const Results& results, const PhaseVisitor& visit) {
  Designer designer;
  for (const PointResult& point : results.points) {
    if (point.feasible()) {
      const platforms::Design design =
          designer.design(results.point(point), *point.model, point.platform.get());
      for (platforms::PhaseResult phase : point.platform->simulation.phases) {
        const platforms::PhaseEnergy energy = price(design, phase);
        phase.time_s = elapsed_s(design, phase);
        visit(point, phase, energy);
      }
    }
  }
}

void write_phases_csv(std::ostream& stream, const Results& results) {
  write_by_phase(stream, results,
                 {"samples", "time_s", "cycles", "energy_j", "dynamic_energy_j", "static_energy_j",
                  "on_chip_energy_j", "memory_energy_j", "ddr_bytes", "bottleneck", "scaled",
                  "simulated_samples"},
                 [](const platforms::PhaseResult& phase, const platforms::PhaseEnergy& energy) {
                   const bool scaled = phase.window != 0;
                   return std::vector<Row>{{phase.samples, phase.time_s, phase.cycles,
                                            energy.total_j(), energy.dynamic_j, energy.static_j,
                                            energy.on_chip_j, energy.memory_j, phase.ddr_bytes,
                                            phase.bottleneck, std::uint64_t{scaled ? 1U : 0U},
                                            scaled ? phase.window : phase.samples}};
                 });
}

void write_energy_csv(std::ostream& stream, const Results& results) {
  write_by_phase(
      stream, results, {"module", "action", "kind", "site", "count", "price_j", "energy_j"},
      [](const platforms::PhaseResult& /*phase*/, const platforms::PhaseEnergy& energy) {
        std::vector<Row> rows;
        for (const energy::Item& item : energy.items) {
          rows.push_back({item.module, item.action, item.is_static ? "static" : "dynamic",
                          std::string(name_of(item.site)), item.count, item.price,
                          item.energy_j()});
        }
        return rows;
      });
}

void write_modules_csv(std::ostream& stream, const Results& results) {
  write_by_phase(stream, results, {"module", "busy_s", "starved_s", "blocked_s"},
                 [](const platforms::PhaseResult& phase, const platforms::PhaseEnergy& /*energy*/) {
                   std::vector<Row> rows;
                   for (const ModuleActivity& module : phase.modules) {
                     rows.push_back({module.module, to_seconds(module.busy_ps),
                                     to_seconds(module.starved_ps), to_seconds(module.blocked_ps)});
                   }
                   return rows;
                 });
}

void write_blocks_csv(std::ostream& stream, const Results& results) {
  write_csv_row(stream, keyed_row(results.study.swept_keys(),
                                  {"module", "area_m2", "leakage_w", "sleep_leakage_w",
                                   "static_power_w", "dynamic_power_w"}));
  const auto if_any = [](double value) { return value > 0 ? Cell(value) : Cell(); };
  Designer designer;
  for (const PointResult& point : results.points) {
    if (!point.feasible()) {
      continue;
    }
    const platforms::Design design =
        designer.design(results.point(point), *point.model, point.platform.get());
    const std::vector<std::string> values = results.study.swept_values(point.position);
    for (const platforms::BlockBudget& block : budget(design, point.platform->service())) {
      write_csv_row(stream, keyed_row(values, {block.module, block.area_m2, block.leakage_w,
                                               if_any(block.sleep_leakage_w), block.static_w,
                                               block.dynamic_w}));
    }
  }
}

}  // namespace hdsim::study
