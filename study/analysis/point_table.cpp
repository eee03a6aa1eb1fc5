#include "study/analysis/point_table.hpp"

#include <fmt/format.h>

#include "study/analysis/decision.hpp"

namespace hdsim::study {
namespace {

/// Collects the cells of one point's row, and on the way the names of their columns.
class RowBuilder {
 public:
  explicit RowBuilder(const PointResult& point) : feasible_(point.feasible()) {}

  void add(std::string_view column, Cell cell) {
    columns.push_back(column);
    cells.push_back(std::move(cell));
  }
  /// Of a figure that only a point that ran has.
  void add_measured(std::string_view column, Cell cell) {
    add(column, feasible_ ? std::move(cell) : Cell());
  }

  std::vector<std::string_view> columns;
  Row cells;

 private:
  bool feasible_;
};

Cell count(std::uint64_t value) { return value; }

template <typename T>
Cell if_any(T value) {
  return value == T{} ? Cell() : Cell(value);
}

std::string note_on(const PointResult& point) {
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

void add_headline(RowBuilder& row, const PointResult& point) {
  const faultsim::TrialOutcome& total = point.total;
  row.add_measured("accuracy", point.accuracy());
  row.add("accuracy_clean", point.model->accuracy);
  row.add_measured("loss", point.loss.value);
  row.add_measured("loss_low", point.loss.low);
  row.add_measured("loss_high", point.loss.high);
  row.add("ber", to_cell(point.ber));
  row.add_measured("inferences", total.inferences);
  row.add_measured("flips", total.flips.total());
  row.add_measured("latency_s", point.cost.latency_s);
  row.add_measured("throughput_hz", point.cost.throughput_hz);
  row.add_measured("energy_j", point.cost.energy_j());
  row.add_measured("memory_energy_j", point.cost.memory_j);
  row.add_measured("memory_saving", point.cost.memory_saving);
  row.add("voltage_v", point.voltage_v);
  row.add("status", point.feasible() ? "ok" : "infeasible");
  row.add("note", note_on(point));
  row.add_measured("loss_vs_best", point.best_accuracy - point.accuracy());
  row.add("meets_goal", count(meets_goal(point) ? 1 : 0));
}

void add_faults(RowBuilder& row, const PointResult& point, const TrialsRecord& trials) {
  const faultsim::TrialOutcome& total = point.total;
  const std::optional<double>& expected = trials.sampling.expected_flips;
  row.add_measured("trials", trials.outcomes.size());
  row.add("flips_expected",
          expected ? Cell(*expected * static_cast<double>(total.inferences)) : Cell());
  row.add_measured("flips_masked", total.flips.masked);
  row.add_measured("flips_corrected", total.flips.corrected);
  row.add_measured("flips_detected", total.flips.detected);
  row.add_measured("flips_silent", total.flips.silent);
  row.add_measured("predictions_changed", total.changed);
  // The letter keeps a spreadsheet from reading it as a number.
  row.add_measured("predictions_hash", fmt::format("h{:016x}", trials.predictions_hash));
  row.add("search_inferences", trials.search ? Cell(trials.search->inferences) : Cell());

  const bool by_chip =
      point.feasible() && trials.sampling.unit != faultsim::SamplingUnit::Inference;
  const faultsim::Estimate yield =
      by_chip ? chip_yield(trials.outcomes, point.goal.safe_loss(), trials.sampling.unit)
              : faultsim::Estimate{};
  row.add("yield", by_chip ? Cell(yield.value) : Cell());
  row.add("yield_low", by_chip ? Cell(yield.low) : Cell());
  row.add("yield_high", by_chip ? Cell(yield.high) : Cell());
}

void add_platform(RowBuilder& row, const PointResult& point) {
  const platforms::Latency latency =
      point.feasible() ? point.inference().latency.value() : platforms::Latency{};
  row.add_measured("on_chip_energy_j", point.cost.on_chip_j);
  row.add_measured("dynamic_energy_j", point.cost.dynamic_j);
  row.add_measured("static_energy_j", point.cost.static_j);
  row.add_measured("latency_median_s", latency.median_s);
  row.add_measured("latency_p99_s", latency.p99_s);
  row.add("bottleneck", point.feasible() ? point.inference().bottleneck : "");
  row.add("training_time_s", to_cell(point.cost.training_s));
  row.add("training_energy_j", to_cell(point.cost.training_j));
  row.add("clock_hz", if_any(point.clock_mhz * 1e6));

  const platforms::Footprint& footprint = point.footprint;
  const energy::Resources& resources = footprint.resources;
  const bool fpga = resources.luts > 0;
  row.add("encoder_lanes", if_any(footprint.encoder_lanes));
  row.add("search_lanes", footprint.search_lanes);
  row.add("memory_bits", footprint.memory_bits);
  row.add("item_memory_bits", footprint.item_memory_bits);
  row.add("area_m2", if_any(resources.area_mm2() * 1e-6));
  row.add("bram36", fpga ? Cell(resources.bram36) : Cell());
  row.add("dsps", fpga ? Cell(resources.dsps) : Cell());
  row.add("luts", fpga ? Cell(resources.luts) : Cell());
}

RowBuilder build_row(const PointResult& point) {
  RowBuilder row(point);
  add_headline(row, point);
  add_faults(row, point, point.feasible() ? *point.trials : TrialsRecord{});
  add_platform(row, point);
  row.add("dimensions_kept", point.model->dimensions());
  row.add("epochs", point.model->epochs);
  row.add("accuracy_online", point.feasible() ? to_cell(point.platform->online_accuracy) : Cell());
  row.add("agreement", to_cell(point.model->agreement));
  row.add("max_clock_hz", point.max_clock_mhz ? Cell(*point.max_clock_mhz * 1e6) : Cell());
  return row;
}

}  // namespace

Table point_table(const Results& results) {
  PointResult blank;
  blank.model = std::make_shared<ModelRecord>();
  Table table{results.study.swept_keys(), {}};
  for (const std::string_view column : build_row(blank).columns) {
    table.columns.emplace_back(column);
  }
  for (const PointResult& point : results.points) {
    table.rows.push_back(
        keyed_row(results.study.swept_values(point.position), build_row(point).cells));
  }
  return table;
}

}  // namespace hdsim::study
