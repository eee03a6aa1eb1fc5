#include "study/analysis/figures.hpp"

#include <fmt/format.h>

#include "study/analysis/decision.hpp"

namespace hdsim::study {
namespace {

using At = const PointResult&;
using energy::Resources;
using faultsim::Estimate;

template <typename T>
Cell if_any(T value) {
  return value == T{} ? Cell() : Cell(value);
}

Cell note_on(At point) {
  if (!point.feasible()) {
    return point.infeasibility;
  }
  std::vector<std::string> notes;
  if (!point.doubt.empty()) {
    notes.push_back(point.doubt);
  }
  if (point.cost.load > 1) {
    notes.push_back(fmt::format("overloaded: queries arrive {:.3g} times as fast as it can answer",
                                point.cost.load));
  }
  if (!point.platform->training_shortfall.empty()) {
    notes.push_back(point.platform->training_shortfall);
  }
  return fmt::to_string(fmt::join(notes, "; "));
}

Cell expected_flips(At point) {
  const std::optional<double>& each = point.trials->sampling.expected_flips;
  return each ? Cell(*each * static_cast<double>(point.total.inferences)) : Cell();
}

/// The letter keeps a spreadsheet from reading it as a number.
Cell hash_of(At point) { return fmt::format("h{:016x}", point.trials->predictions_hash); }

Cell search_inferences(At point) {
  return point.trials->search ? Cell(point.trials->search->inferences) : Cell();
}

template <double Estimate::*Part>
Cell yield_of(At point) {
  const faultsim::SamplingUnit unit = point.trials->sampling.unit;
  return unit == faultsim::SamplingUnit::Inference
             ? Cell()
             : Cell(chip_yield(point.trials->outcomes, point.goal.safe_loss(), unit).*Part);
}

template <std::uint64_t Resources::*Part>
Cell on_fpga(At point) {
  return point.footprint.resources.luts > 0 ? Cell(point.footprint.resources.*Part) : Cell();
}

constexpr auto ran = Figure::Of::PointThatRan;
constexpr auto any = Figure::Of::AnyPoint;

// Users' scripts rely on these names and their order, so a new figure goes last.
constexpr Figure all_figures[] = {
    {"accuracy", "%", ran, [](At p) -> Cell { return p.accuracy(); }, "Accuracy", {2, "accuracy"}},
    {"accuracy_clean", "%", any, [](At p) -> Cell { return p.model->accuracy; }},
    {"loss",
     "points",
     ran,
     [](At p) -> Cell { return p.loss.value; },
     "Accuracy lost to faults",
     {3, "loss", 5}},
    {"loss_low", "points", ran, [](At p) -> Cell { return p.loss.low; }},
    {"loss_high", "points", ran, [](At p) -> Cell { return p.loss.high; }},
    {"ber", "", any, [](At p) -> Cell { return to_cell(p.ber); }},
    {"inferences", "", ran, [](At p) -> Cell { return p.total.inferences; }},
    {"flips", "", ran, [](At p) -> Cell { return p.total.flips.total(); }},
    {"latency_s",
     "s",
     ran,
     [](At p) -> Cell { return p.cost.latency_s; },
     "Latency",
     {4, "latency", 2},
     Objective::Latency},
    {"throughput_hz", "Hz", ran, [](At p) -> Cell { return p.cost.throughput_hz; }, "Throughput"},
    {"energy_j",
     "J",
     ran,
     [](At p) -> Cell { return p.cost.energy_j(); },
     "Total energy per inference",
     {5, "energy", 3},
     Objective::Energy},
    {"memory_energy_j",
     "J",
     ran,
     [](At p) -> Cell { return p.cost.memory_j; },
     "Memory energy per inference",
     {7, "memory", 1},
     Objective::MemoryEnergy},
    {"memory_saving",
     "%",
     ran,
     [](At p) -> Cell { return p.cost.memory_saving; },
     "",
     {8, "saving", 4}},
    {"voltage_v",
     "V",
     any,
     [](At p) -> Cell { return p.voltage_v; },
     "Memory voltage",
     {1, "volts"}},
    {"status", "", any, [](At p) -> Cell { return p.feasible() ? "ok" : "infeasible"; }},
    {"note", "", any, note_on},
    {"loss_vs_best", "points", ran, [](At p) -> Cell { return p.best_accuracy - p.accuracy(); }},
    {"meets_goal", "", any, [](At p) -> Cell { return std::uint64_t{meets_goal(p)}; }},
    {"trials", "", ran, [](At p) -> Cell { return p.trials->outcomes.size(); }},
    {"flips_expected", "", ran, expected_flips},
    {"flips_masked", "", ran, [](At p) -> Cell { return p.total.flips.masked; }},
    {"flips_corrected", "", ran, [](At p) -> Cell { return p.total.flips.corrected; }},
    {"flips_detected", "", ran, [](At p) -> Cell { return p.total.flips.detected; }},
    {"flips_silent", "", ran, [](At p) -> Cell { return p.total.flips.silent; }},
    {"predictions_changed", "", ran, [](At p) -> Cell { return p.total.changed; }},
    {"predictions_hash", "", ran, hash_of},
    {"search_inferences", "", ran, search_inferences},
    {"yield", "%", ran, yield_of<&Estimate::value>, "Yield"},
    {"yield_low", "%", ran, yield_of<&Estimate::low>},
    {"yield_high", "%", ran, yield_of<&Estimate::high>},
    {"on_chip_energy_j",
     "J",
     ran,
     [](At p) -> Cell { return p.cost.on_chip_j; },
     "On-chip energy per inference",
     {6, "on chip"},
     Objective::OnChipEnergy},
    {"dynamic_energy_j", "J", ran, [](At p) -> Cell { return p.cost.dynamic_j; }},
    {"static_energy_j", "J", ran, [](At p) -> Cell { return p.cost.static_j; }},
    {"latency_median_s", "s", ran, [](At p) -> Cell { return p.inference().latency->median_s; }},
    {"latency_p99_s", "s", ran, [](At p) -> Cell { return p.inference().latency->p99_s; }},
    {"bottleneck", "", ran, [](At p) -> Cell { return p.inference().bottleneck; }},
    {"training_time_s", "s", any, [](At p) -> Cell { return to_cell(p.cost.training_s); },
     "Training time"},
    {"training_energy_j", "J", any, [](At p) -> Cell { return to_cell(p.cost.training_j); }},
    {"clock_hz", "Hz", any, [](At p) -> Cell { return if_any(p.clock_mhz * 1e6); }},
    {"encoder_lanes", "", any, [](At p) -> Cell { return if_any(p.footprint.encoder_lanes); }},
    {"search_lanes", "", any, [](At p) -> Cell { return p.footprint.search_lanes; }},
    {"memory_bits", "", any, [](At p) -> Cell { return p.footprint.memory_bits; }},
    {"item_memory_bits", "", any, [](At p) -> Cell { return p.footprint.item_memory_bits; }},
    {"area_m2",
     "m²",
     any,
     [](At p) -> Cell { return if_any(p.footprint.resources.area_mm2() * 1e-6); },
     "Area",
     {},
     Objective::Area},
    {"bram36", "", any, on_fpga<&Resources::bram36>},
    {"dsps", "", any, on_fpga<&Resources::dsps>},
    {"luts", "LUTs", any, on_fpga<&Resources::luts>, "Area", {}, Objective::Area},
    {"dimensions_kept", "", any, [](At p) -> Cell { return p.model->dimensions(); }},
    {"epochs", "", any, [](At p) -> Cell { return p.model->epochs; }},
    {"accuracy_online", "%", ran,
     [](At p) -> Cell { return to_cell(p.platform->online_accuracy); }},
    {"agreement", "%", any, [](At p) -> Cell { return to_cell(p.model->agreement); }},
    {"max_clock_hz", "Hz", any,
     [](At p) -> Cell { return if_any(p.max_clock_mhz.value_or(0) * 1e6); }},
};

}  // namespace

std::span<const Figure> figures() { return all_figures; }

const Figure& objective_of(const PointResult& point) {
  const Figure* chosen = nullptr;
  for (const Figure& figure : all_figures) {
    if (figure.objective == point.goal.minimize &&
        (chosen == nullptr || to_number(figure.at(point)))) {
      chosen = &figure;
    }
  }
  return chosen != nullptr ? *chosen : throw std::logic_error("an objective has no figure");
}

Table point_table(const Results& results) {
  Table table{results.study.swept_keys(), {}};
  for (const Figure& figure : all_figures) {
    table.columns.emplace_back(figure.name);
  }
  for (const PointResult& point : results.points) {
    Row& row = table.rows.emplace_back(keyed_row(results.study.swept_values(point.position), {}));
    for (const Figure& figure : all_figures) {
      row.push_back(figure.at(point));
    }
  }
  return table;
}

}  // namespace hdsim::study
