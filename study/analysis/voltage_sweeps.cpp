#include "study/analysis/voltage_sweeps.hpp"

#include <algorithm>
#include <map>

#include "study/simulate/design.hpp"

namespace hdsim::study {
namespace {

constexpr std::string_view voltage_key = "memory.voltage";

std::vector<std::string> without_voltage(const Study& study, std::vector<std::string> by_key) {
  const auto& keys = study.swept_keys();
  if (const auto voltage = std::ranges::find(keys, voltage_key); voltage != keys.end()) {
    by_key.erase(by_key.begin() + (voltage - keys.begin()));
  }
  return by_key;
}

void analyse(const Results& results, VoltageSweep& sweep) {
  const PointResult& first = results.points[sweep.points.front()];
  sweep.max_loss = first.goal.safe_loss();
  if (first.trials->search) {
    // The highest that any replicate found, or none if one found none.
    sweep.safe = first.trials->search->safe;
    for (const Replicate& replicate : first.replicates) {
      for (const auto end : {&faultsim::SafeVoltage::value_v, &faultsim::SafeVoltage::low_v,
                             &faultsim::SafeVoltage::high_v}) {
        const std::optional<double>& own_v = replicate.trials->search->safe.*end;
        sweep.safe.*end =
            own_v && sweep.safe.*end ? std::max(own_v, sweep.safe.*end) : std::nullopt;
      }
    }
    return;
  }
  std::vector<faultsim::LossAtVoltage> losses;
  std::vector<faultsim::ChipsAtVoltage> chips;
  bool by_chip = false;
  for (const std::size_t index : sweep.points) {
    const PointResult& point = results.points[index];
    if (!point.doubt.empty()) {
      continue;
    }
    losses.push_back({point.voltage_v, point.loss});
    chips.push_back({point.voltage_v, point.trials->outcomes});  // Of the first replicate.
    by_chip = by_chip || point.trials->sampling.unit == faultsim::SamplingUnit::Chip;
  }
  sweep.safe = lowest_safe_voltage(
      losses, faultsim::provable_loss(sweep.max_loss, first.model->shape.test_samples));
  if (by_chip) {
    sweep.chips = chip_voltages(chips, sweep.max_loss);
  }
}

Table keyed_table(const Results& results, std::initializer_list<const char*> columns) {
  Table table{design_keys(results.study), {}};
  table.columns.insert(table.columns.end(), columns.begin(), columns.end());
  return table;
}

}  // namespace

std::vector<std::string> design_keys(const Study& study) {
  return without_voltage(study, study.swept_keys());
}

std::vector<VoltageSweep> voltage_sweeps(const Results& results) {
  const Study& study = results.study;
  const bool swept = design_keys(study).size() < study.swept_keys().size();
  std::vector<VoltageSweep> sweeps;
  std::map<std::pair<std::vector<std::string>, bool>, std::size_t> known;
  for (std::size_t index = 0; index < results.points.size(); ++index) {
    const PointResult& point = results.points[index];
    if (!point.feasible() || !(swept || point.trials->search)) {
      continue;
    }
    auto design = without_voltage(study, study.swept_values(point.position));
    const auto [entry, is_new] =
        known.try_emplace({design, point.trials->search.has_value()}, sweeps.size());
    if (is_new) {
      sweeps.emplace_back().design = std::move(design);
    }
    sweeps[entry->second].points.push_back(index);
  }
  for (VoltageSweep& sweep : sweeps) {
    analyse(results, sweep);
  }
  return sweeps;
}

Table vmin_table(const Results& results, const std::vector<VoltageSweep>& sweeps) {
  Table table = keyed_table(results, {"max_loss", "vmin_v", "vmin_low_v", "vmin_high_v", "ber",
                                      "memory_saving", "chip_vmin_median_v", "chip_vmin_p99_v",
                                      "chip_vmin_worst_v", "worst_chip", "found_by"});
  Designer designer;
  for (const VoltageSweep& sweep : sweeps) {
    const PointResult& first = results.points[sweep.points.front()];
    const Point point = results.point(first);
    const faultsim::SafeVoltage& safe = sweep.safe;
    Row cells{
        sweep.max_loss, to_cell(safe.value_v), to_cell(safe.low_v), to_cell(safe.high_v), {}, {}};
    if (safe.value_v) {
      const Point at_vmin = point.at_voltage(*safe.value_v);
      cells[4] = to_cell(at_vmin.ber());
      cells[5] = memory_saving(designer.design(at_vmin, *first.model));
    }
    if (const auto& chips = sweep.chips) {
      cells.insert(cells.end(),
                   {to_cell(chips->quantile_v(0.5)), to_cell(chips->quantile_v(0.99)),
                    to_cell(chips->quantile_v(1)), point.trials.first + chips->worst_chip});
    }
    Row& row = table.rows.emplace_back(keyed_row(sweep.design, cells));
    row.resize(table.columns.size());
    row.back() = first.trials->search ? "search" : "grid";
  }
  return table;
}

Table chips_table(const Results& results, const std::vector<VoltageSweep>& sweeps) {
  Table table = keyed_table(results, {"chip", "vmin_v"});
  for (const VoltageSweep& sweep : sweeps) {
    if (sweep.chips) {
      std::uint64_t chip = results.point(results.points[sweep.points.front()]).trials.first;
      for (const std::optional<double>& vmin_v : sweep.chips->vmin_v) {
        table.rows.push_back(keyed_row(sweep.design, {chip++, to_cell(vmin_v)}));
      }
    }
  }
  return table;
}

}  // namespace hdsim::study
