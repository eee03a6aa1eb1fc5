#include "study/analysis/figures.hpp"

#include <bit>
#include <stdexcept>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "keys/quantity.hpp"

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
  if (const std::string lanes = note_on_lanes(point); !lanes.empty()) {
    notes.push_back(lanes);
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
Cell hash_of(At point) {
  std::uint64_t hash = 0;
  for (const Replicate& replicate : point.replicates) {
    hash = std::rotl(hash, 1) ^ replicate.trials->predictions_hash;
  }
  return fmt::format("h{:016x}", hash);
}

Cell search_inferences(At point) {
  std::uint64_t inferences = 0;
  for (const Replicate& replicate : point.replicates) {
    inferences += replicate.trials->search ? replicate.trials->search->inferences : 0;
  }
  return if_any(inferences);
}

template <double Estimate::*Part>
Cell yield_of(At point) {
  return point.has_chips ? Cell(point.tested().yield(point.goal.safe_loss()).*Part) : Cell();
}

template <double Estimate::*Part>
Cell goal_yield_of(At point) {
  return point.has_chips && point.judgement.yield ? Cell(*point.judgement.yield.*Part) : Cell();
}

template <auto Part>
Cell of_worst_chip(At point) {
  return point.has_chips ? Cell(worst_chip(point).*Part) : Cell();
}

template <double Estimate::*Part>
Cell confirmed_accuracy(At point) {
  return point.was_tried_again()
             ? Cell(pool(point.confirmation->replicates, &Replicate::tested).accuracy().*Part)
             : Cell();
}

Cell accuracy_sd(At point) {
  return point.replicates.size() > 1
             ? Cell(faultsim::standard_deviation(point.tested().accuracies()))
             : Cell();
}

double judged_accuracy(At point) {
  return faultsim::mean_of(pool(point.replicates, &Replicate::judged).accuracies()).value;
}

bool is_validated(At point) { return point.model->clean.validation.has_value(); }

template <std::uint64_t Resources::*Part>
Cell on_fpga(At point) {
  return point.footprint.resources.luts > 0 ? Cell(point.footprint.resources.*Part) : Cell();
}

template <std::uint64_t faultsim::TrialOutcome::*Count>
Cell by_alarm(At point) {
  return point.total.knows_alarms() ? Cell(point.total.*Count) : Cell();
}

Cell alarm_rate(At point) {
  return point.total.knows_alarms() ? Cell(static_cast<double>(point.total.alarms) /
                                           static_cast<double>(point.total.inferences))
                                    : Cell();
}

template <double Estimate::*Part>
Cell silent_rate(At point) {
  return point.total.knows_alarms() ? Cell(point.tested().silent_rate().*Part) : Cell();
}

template <double Estimate::*Part>
Cell uncorrectable_words(At point) {
  return point.has_code && point.total.knows_alarms()
             ? Cell(point.tested().uncorrectable_words().*Part)
             : Cell();
}

bool is_safety_review(At point) { return point.goal.max_silent_rate.has_value(); }

bool shows_area(At point) {
  return point.footprint.resources.luts == 0 &&
         (is_safety_review(point) || point.goal.max_area_m2 ||
          point.goal.minimize == Objective::Area);
}

constexpr auto ran = Figure::Of::PointThatRan;
constexpr auto any = Figure::Of::AnyPoint;

// Users' scripts rely on these names and their order, so a new figure goes last.
constexpr Figure all_figures[] = {
    {"accuracy", "%", ran, [](At p) -> Cell { return p.accuracy; }, "Accuracy", {3, "accuracy"}},
    {"accuracy_clean", "%", any, [](At p) -> Cell { return p.clean_accuracy; }},
    {"loss",
     "points",
     ran,
     [](At p) -> Cell { return p.loss.value; },
     "Accuracy lost to faults",
     {5, "loss", 5}},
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
     {11, "latency", 2},
     Objective::Latency},
    {"throughput_hz", "Hz", ran, [](At p) -> Cell { return p.cost.throughput_hz; }, "Throughput"},
    {"energy_j",
     "J",
     ran,
     [](At p) -> Cell { return p.cost.energy_j(); },
     "Total energy per inference",
     {12, "energy", 3},
     Objective::Energy},
    {"memory_energy_j",
     "J",
     ran,
     [](At p) -> Cell { return p.cost.memory_j; },
     "Memory energy per inference",
     {14, "memory", 1},
     Objective::MemoryEnergy},
    {"memory_saving",
     "%",
     ran,
     [](At p) -> Cell { return p.cost.memory_saving; },
     "",
     {15, "saving", 4}},
    {"voltage_v",
     "V",
     any,
     [](At p) -> Cell { return p.voltage_v; },
     "Memory voltage",
     {1, "volts", 0, [](At p) { return p.feasible() && p.trials->search; }}},
    {"status", "", any, [](At p) -> Cell { return p.feasible() ? "ok" : "infeasible"; }},
    {"note", "", any, note_on},
    {"loss_vs_best", "points", ran,
     [](At p) -> Cell { return p.rank.marks.best - judged_accuracy(p); }},
    {"meets_goal", "", any, [](At p) -> Cell { return std::uint64_t{p.judgement.meets()}; }},
    {"trials", "", ran, [](At p) -> Cell { return p.tested().trials(); }},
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
     {13, "on chip"},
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
    {"search_lanes",
     "",
     any,
     [](At p) -> Cell { return p.footprint.search_lanes; },
     "Search lanes",
     {2, "lanes", 0, [](At p) { return !note_on_lanes(p).empty(); }}},
    {"memory_bits", "", any, [](At p) -> Cell { return p.footprint.memory_bits; }},
    {"item_memory_bits", "", any, [](At p) -> Cell { return p.footprint.item_memory_bits; }},
    {"area_m2",
     "m²",
     any,
     [](At p) -> Cell { return if_any(p.footprint.resources.area_mm2() * 1e-6); },
     "Area",
     {16, "area", 0, shows_area},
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
    {"accuracy_sd", "points", ran, accuracy_sd},
    {"accuracy_validation",
     "%",
     ran,
     [](At p) -> Cell { return is_validated(p) ? Cell(judged_accuracy(p)) : Cell(); },
     "Validation accuracy",
     {4, "validation", 0, is_validated}},
    {"balanced_accuracy", "%", ran,
     [](At p) -> Cell { return to_cell(p.tested().balanced_accuracy()); }, "Balanced accuracy"},
    {"worst_recall",
     "%",
     ran,
     [](At p) -> Cell { return to_cell(p.tested().worst_recall()); },
     "Worst recall",
     {6, "recall", 0, [](At p) { return p.goal.min_recall || is_safety_review(p); }}},
    {"goal_yield",
     "%",
     ran,
     goal_yield_of<&Estimate::value>,
     "Yield at the goal",
     {7, "yield", 0, [](At p) { return p.goal.min_yield.has_value(); }}},
    {"goal_yield_low", "%", ran, goal_yield_of<&Estimate::low>},
    {"goal_yield_high", "%", ran, goal_yield_of<&Estimate::high>},
    {"worst_chip", "", ran, of_worst_chip<&WorstChip::number>},
    {"worst_chip_seed", "", ran, of_worst_chip<&WorstChip::seed>},
    {"worst_chip_accuracy", "%", ran, of_worst_chip<&WorstChip::accuracy>, "Worst chip's accuracy"},
    {"confirmed", "", ran,
     [](At p) -> Cell {
       return p.was_tried_again() ? Cell(std::uint64_t{p.last_word().meets()}) : Cell();
     }},
    {"accuracy_confirmed", "%", ran, confirmed_accuracy<&Estimate::value>},
    {"accuracy_confirmed_low", "%", ran, confirmed_accuracy<&Estimate::low>},
    {"accuracy_confirmed_high", "%", ran, confirmed_accuracy<&Estimate::high>},
    {"worst_recall_confirmed", "%", ran,
     [](At p) -> Cell {
       return p.was_tried_again()
                  ? to_cell(pool(p.confirmation->replicates, &Replicate::tested).worst_recall())
                  : Cell();
     }},
    {"alarms", "", ran, by_alarm<&faultsim::TrialOutcome::alarms>},
    {"changed_flagged", "", ran, by_alarm<&faultsim::TrialOutcome::changed_flagged>},
    {"changed_silent", "", ran, by_alarm<&faultsim::TrialOutcome::changed_silent>},
    {"alarm_rate",
     "%",
     ran,
     alarm_rate,
     "Inferences with an alarm",
     {10, "alarms", 0, is_safety_review}},
    {"silent_rate",
     "",
     ran,
     silent_rate<&Estimate::value>,
     "Silent rate",
     {8, "silent", 0, is_safety_review}},
    {"silent_rate_low", "", ran, silent_rate<&Estimate::low>},
    {"silent_rate_high",
     "",
     ran,
     silent_rate<&Estimate::high>,
     "Silent rate, at most",
     {9, "at most", 0, is_safety_review}},
    {"uncorrectable_words", "", ran, uncorrectable_words<&Estimate::value>, "Uncorrectable words"},
    {"uncorrectable_words_low", "", ran, uncorrectable_words<&Estimate::low>},
    {"uncorrectable_words_high", "", ran, uncorrectable_words<&Estimate::high>},
    {"upset_fit_per_mbit", "", any,
     [](At p) -> Cell {
       return p.upset ? Cell(p.upset->rate_per_bit_s.value_or(0) * fit_per_mbit) : Cell();
     }},
    {"scrub_time_s", "s", ran,
     [](At p) -> Cell { return p.inference().scrub ? Cell(p.inference().scrub->time_s) : Cell(); }},
    {"scrub_energy_j",
     "J",
     ran,
     [](At p) -> Cell { return p.inference().scrub ? Cell(p.cost.scrub_j) : Cell(); },
     "Scrub energy per inference",
     {17, "scrub", 0, [](At p) { return p.upset && p.cost.scrub_j > p.cost.memory_j / 100; }}},
    {"on_chip_power_w",
     "W",
     ran,
     [](At p) -> Cell { return p.cost.on_chip_w; },
     "On-chip power",
     {18, "power", 0,
      [](At p) {
        return p.goal.max_power_w || p.cost.load > 0 || p.goal.minimize == Objective::Power;
      }},
     Objective::Power},
    {"edp_j_s",
     "Js",
     ran,
     [](At p) -> Cell { return p.cost.edp_j_s(); },
     "Energy-delay product",
     {19, "EDP", 0, [](At p) { return p.goal.max_edp_j_s || p.goal.minimize == Objective::Edp; }},
     Objective::Edp},
    {"memory_banks", "", any, [](At p) -> Cell { return p.footprint.memory_banks; }},
};

}  // namespace

std::span<const Figure> figures() { return all_figures; }

const Figure& objective_of(const PointResult& point) {
  const Figure* chosen = nullptr;
  for (const Figure& figure : all_figures) {
    if (figure.objective == point.goal.minimize &&
        (chosen == nullptr || to_number(figure.read(point)))) {
      chosen = &figure;
    }
  }
  return chosen != nullptr ? *chosen : throw std::logic_error("an objective has no figure");
}

double objective_at(const PointResult& point) {
  return to_number(objective_of(point).read(point)).value_or(0);
}

double reprice(PointResult& point, const platforms::Design& design) {
  point.cost = judged_cost_of(design, *point.platform);
  point.footprint = footprint(design);
  return objective_at(point);
}

std::string in_words(Objective objective) {
  std::string name(name_of(objective));
  if (const std::size_t hyphen = name.rfind('-'); hyphen != std::string::npos) {
    name[hyphen] = ' ';
  }
  return objective == Objective::Edp ? "energy-delay product" : name;
}

WorstChip worst_chip(const PointResult& point) {
  WorstChip worst{point.replicates.front().seed, point.first_trial};
  for (const Replicate& replicate : point.replicates) {
    std::uint64_t number = point.first_trial;
    for (const faultsim::TrialOutcome& chip : replicate.tested().outcomes) {
      if (const double accuracy =
              static_cast<double>(chip.correct()) / static_cast<double>(chip.inferences);
          accuracy < worst.accuracy) {
        worst = {replicate.seed, number, accuracy};
      }
      ++number;
    }
  }
  return worst;
}

std::string note_on_lanes(const PointResult& point) {
  const std::uint64_t lanes = point.footprint.search_lanes;
  return lanes >= point.uncoded_lanes ? ""
                                      : fmt::format(
                                            "check bits take room in the memory's port, so lanes: "
                                            "auto gives the search {} lanes in place of {}, "
                                            "which makes it smaller and slower; set "
                                            "platform.search.lanes to compare like with like",
                                            lanes, point.uncoded_lanes);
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
