#include <algorithm>
#include <cmath>

#include "study/keys/provisos.hpp"

namespace hdsim::study {
namespace {

using faultsim::StoppingRule;
using platforms::Workload;

constexpr double max_trial_count = 1'000'000;

constexpr Proviso with_auto_trials{[](const Point& point) { return !point.trials.count; },
                                   "with trials: auto"};

bool goal_steers_trials(const Point& point) {
  return with_auto_trials.holds(point) || only::searches_voltage(point);
}

/// Enough that ten fail, where a design only just meets the goal.
std::size_t chips_for_goal(const Point& point) {
  constexpr double most_for_silence = 100'000;
  const Goal& goal = point.goal;
  const double for_yield =
      goal.min_yield ? std::min(10 / (1 - *goal.min_yield), max_trial_count) : 0;
  const double for_silence = goal.max_silent_rate && point.chips_differ()
                                 ? std::min(10 / *goal.max_silent_rate, most_for_silence)
                                 : 0;
  return static_cast<std::size_t>(std::round(std::max(for_yield, for_silence)));
}

void add_workload_keys(const Section<Point>& study) {
  const auto workload = study.section("workload", &Point::workload).affects(Stage::Timing);
  workload
      .add("rate_hz", &Workload::rate_hz,
           "The queries that arrive in a second; idle time costs static energy.")
      .unit("Hz")
      .range(0.001, 1e10)
      .word("max");
  workload.add("arrivals", &Workload::arrivals, "How the queries are spaced.")
      .when(only::with_rate);
  study
      .add("workload.online_refresh", &Point::online_refresh,
           "Learns from the queries, refreshing the quantized model after this many.")
      .range(1, 1e9)
      .word("never")
      .when(only::without_import)
      .affects(Stage::Model);
  study.forbid({"workload.online_refresh"},
               "workload.online_refresh needs a trainer; set platform.trains: true",
               [](const Point& point) {
                 return point.online_refresh && point.import.empty() && !point.platform.trains;
               });
}

void add_trial_keys(const Section<Trials>& trials) {
  trials
      .add("trials", &Trials::count,
           "Passes over the test set, or chips. auto samples until sure, and is the default for "
           "chips and with goal.max_silent_rate.")
      .range(1, max_trial_count)
      .word("auto")
      .implied([](Point& point, bool is_given) {
        if (!is_given && (point.chips_differ() || point.goal.max_silent_rate)) {
          point.trials.count.reset();
        }
      });
  trials.add("first_trial", &Trials::first, "The number of the first; it replays a chosen chip.")
      .range(0, 1e12);
  const auto rule = trials.section("auto_trials", &Trials::stopping).when(with_auto_trials);
  rule.add("width", &StoppingRule::width, "Stops once the interval of the loss is this narrow.")
      .range(0, 1)
      .positive();
  rule.add("min", &StoppingRule::min_trials, "The fewest trials. For chips the default is 100.")
      .range(1, max_trial_count)
      .implied([](Point& point, bool is_given) {
        constexpr std::size_t chips_for_a_percentile = 100;
        if (StoppingRule& stopping = point.trials.stopping; !is_given && point.chips_differ()) {
          stopping.min_trials = std::min(chips_for_a_percentile, stopping.max_trials);
        }
      });
  rule.add("max", &StoppingRule::max_trials,
           "The most trials. The default rises to the chips that the goal needs; for a silent "
           "rate, to 100,000 at most.")
      .range(1, max_trial_count)
      .implied([](Point& point, bool is_given) {
        if (std::size_t& most = point.trials.stopping.max_trials; !is_given) {
          most = std::max(most, chips_for_goal(point));
        }
      });
  rule.forbid({"auto_trials.min", "auto_trials.max"}, "auto_trials.min is above auto_trials.max",
              [](const Point& point) {
                return point.trials.stopping.min_trials > point.trials.stopping.max_trials;
              });
}

std::string check_yield(const Point& point) {
  if (point.goal.min_yield == 1) {
    return "no number of chips can show a goal.min_yield of 1; give a share such as 99.9%";
  }
  return point.goal.min_yield && !point.chips_differ()
             ? "goal.min_yield needs chips that differ, and with these memory.faults they are all "
               "alike; add permanent to them"
             : "";
}

void add_goal_keys(const Section<Goal>& goal) {
  goal.add("max_loss", &Goal::max_loss,
           "The accuracy that may be lost. Without it, a safe voltage loses at most 0.01.")
      .range(0, 1)
      .word("none")
      .also_affects(Stage::FaultDraw, goal_steers_trials)
      .type.percent_from = 0.5;
  goal.add("min_accuracy", &Goal::min_accuracy, "The accuracy to reach.")
      .range(0, 1)
      .word("none")
      .is_sweepable = false;
  goal.add("min_recall", &Goal::min_recall, "The recall that every class must reach.")
      .range(0, 1)
      .word("none")
      .is_sweepable = false;
  goal.add("min_yield", &Goal::min_yield, "The share of the chips that must stay within the loss.")
      .range(0, 1)
      .word("none")
      .also_affects(Stage::FaultDraw, goal_steers_trials)
      .is_sweepable = false;
  goal.add_rule({"goal.min_yield"}, check_yield);
  goal.add("max_silent_rate", &Goal::max_silent_rate,
           "The share of the answers that faults may change without an alarm.")
      .range(0, 1)
      .positive()
      .word("none")
      .also_affects(Stage::FaultDraw, goal_steers_trials)
      .is_sweepable = false;
  const auto add_limit = [&](std::string_view name, std::optional<double> Goal::*field,
                             std::string_view unit, std::string_view help) {
    goal.add(name, field, help).unit(unit).positive().word("none").is_sweepable = false;
  };
  add_limit("max_latency_s", &Goal::max_latency_s, "s",
            "The longest that an inference may take; at an arrival rate, 99% of them.");
  add_limit("max_power_w", &Goal::max_power_w, "W", "The most mean power on the chip.");
  add_limit("max_area_m2", &Goal::max_area_m2, "m2", "The most area.");
  add_limit("max_edp_j_s", &Goal::max_edp_j_s, "Js",
            "The most on-chip energy times latency of an inference.");
  goal.forbid(
      {"goal.max_area_m2"}, "an FPGA has no goal.max_area_m2; limit platform.device",
      [](const Point& point) { return point.goal.max_area_m2 && !only::on_an_asic.holds(point); });
  goal.add("minimize", &Goal::minimize, "What makes one design cheaper than another.")
      .is_sweepable = false;
  goal.add("fresh_seeds", &Goal::fresh_seeds,
           "The seeds that confirm a winner. auto takes 5, or 10 where the verdict is close.")
      .range(0, 1000)
      .word("auto")
      .is_sweepable = false;
}

}  // namespace

void add_run_keys(const Section<Point>& study) {
  const auto run = study.conditions();
  add_workload_keys(run);
  run.add("engine", &Point::engine,
          "tlm sends every trial through the sockets, and rtl through the RTL; fast gives the same "
          "predictions directly.")
      .affects(Stage::Timing)
      .also_affects(Stage::FaultDraw);
  add_trial_keys(run.section("", &Point::trials).affects(Stage::FaultDraw));
  add_goal_keys(run.section("goal", &Point::goal));
}

}  // namespace hdsim::study
