#include "study/analysis/verdict.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/display.hpp"
#include "study/analysis/figures.hpp"
#include "study/analysis/remarks.hpp"

namespace hdsim::study {
namespace {

std::string describe_goal(const PointResult& point) {
  const Goal& goal = point.goal;
  std::vector<std::string> terms;
  if (goal.limits_loss()) {
    terms.push_back(fmt::format("within {:.3g} point{} of the best clean accuracy ({:.2f}%)",
                                100 * goal.safe_loss(), goal.safe_loss() == 0.01 ? "" : "s",
                                100 * point.last_word().marks.best));
  }
  if (goal.min_accuracy) {
    terms.push_back(fmt::format("at least {:.4g}% accurate", 100 * *goal.min_accuracy));
  }
  if (const Judgement& last = point.last_word(); last.goal_accuracy < last.marks.commonest + 1e-9) {
    terms.push_back(
        fmt::format("better than the commonest class ({:.2f}%)", 100 * last.marks.commonest));
  }
  if (goal.min_yield && point.has_chips) {
    terms.back() += fmt::format(" on {:.4g}% of chips", 100 * *goal.min_yield);
  }
  if (point.model->clean.validation) {
    terms.back() += " on the validation rows";
  }
  if (goal.min_recall) {
    terms.push_back(
        fmt::format("right on at least {:.4g}% of every class", 100 * *goal.min_recall));
  }
  if (goal.max_silent_rate) {
    terms.push_back(
        fmt::format("silently wrong in at most {:.3g} of its inferences", *goal.max_silent_rate));
  }
  for (const auto& [name, unit, figure, limit] : point.cost.limited(goal)) {
    if (limit && name == "latency") {
      terms.push_back("no slower than " + with_si_prefix(*limit, unit) +
                      (point.cost.load > 0 ? " on 99% of its queries" : ""));
    } else if (limit) {
      terms.push_back("within " + with_si_prefix(*limit, unit));
    }
  }
  if (point.cost.load > 0) {
    terms.emplace_back("able to keep up with its queries");
  }
  return fmt::to_string(fmt::join(terms, " and "));
}

/// Where the figure comes from, to follow "It is so accurate".
std::string describe_evidence(const PointResult& point, std::size_t seeds) {
  if (!point.was_tried_again()) {
    return seeds > 1 ? fmt::format(", as the mean of the study's {} seeds", seeds)
                     : " with the study's seed";
  }
  const Confirmation& confirmation = *point.confirmation;
  const Replicate& first = confirmation.replicates.front();
  const InputShape& shape = first.model->shape;
  const char* faults = first.trials ? "" : " even without faults";
  if (!confirmation.has_fresh_seeds || shape.train_samples == 0) {
    return first.trials ? " on fresh faults" : faults;
  }
  return fmt::format(
      "{}, as the mean of {} fresh seed{} on {} test rows{}", faults, seeds, seeds == 1 ? "" : "s",
      shape.test_samples,
      shape.test_is_unused || first.model->clean.validation ? " that did not choose it" : "");
}

std::string describe_accuracy(const Results& results, const Candidate& design, std::size_t chosen) {
  const PointResult& point = results.points[chosen];
  const std::vector<Replicate> runs = results.last_runs(design.scenario_of(chosen));
  const Pool tested = pool(runs, &Replicate::tested);
  const faultsim::Estimate accuracy = tested.accuracy();
  std::string text = fmt::format(
      "{} is {:.2f}% accurate (95% interval {:.2f} to {:.2f}){}.",
      design.scenarios.size() == 1
          ? "It"
          : fmt::format("Under the hardest condition, {}, it",
                        describe_point(results.study, point.position, SweptKey::Kind::Condition)),
      100 * accuracy.value, 100 * accuracy.low, 100 * accuracy.high,
      describe_evidence(point, runs.size()));
  if (runs.size() > 1 && point.model->shape.train_samples > 0) {
    text += fmt::format(" From seed to seed its standard deviation is {:.2f} points.",
                        100 * faultsim::standard_deviation(tested.accuracies()));
  }
  if (point.model->clean.validation) {
    text +=
        fmt::format(" On the validation rows it scores {:.2f}%.", 100 * point.last_word().accuracy);
  }
  return text;
}

std::string describe_cost(const PointResult& point) {
  const Cost& cost = point.cost;
  std::string text = fmt::format(
      " An inference takes {} and {}, of which {} on the chip and {} in the associative memory.",
      with_si_prefix(cost.latency_s, "s"), with_si_prefix(cost.energy_j(), "J"),
      with_si_prefix(cost.on_chip_j, "J"), with_si_prefix(cost.memory_j, "J"));
  if (const Goal& goal = point.goal;
      cost.load > 0 || goal.max_power_w || goal.minimize == Objective::Power) {
    const platforms::PhaseResult& service = point.platform->service();
    const bool learns = service.phase == platforms::Phase::Online;
    text +=
        fmt::format(" {} {} the chip draws {}.", learns ? "Learning online at" : "At",
                    with_si_prefix(learns ? static_cast<double>(service.samples) / service.time_s
                                          : cost.throughput_hz,
                                   "Hz"),
                    with_si_prefix(cost.on_chip_w, "W"));
  }
  if (point.model->shape.features == 0) {
    text += " That prices the search alone, since the imported file does not hold its encoder.";
  }
  if (!point.doubt.empty()) {
    text += fmt::format(" Nothing vouches for these figures: {}.", point.doubt);
  }
  if (cost.load > 1) {
    text += fmt::format(
        " It answers queries at {} at most, so its queue and its latency grow without end.",
        with_si_prefix(point.platform->peak_throughput_hz.value(), "Hz"));
  } else if (cost.load > 0 && point.goal.max_latency_s) {
    text += fmt::format(" The 99th percentile of its latency is {}.",
                        with_si_prefix(cost.judged_latency_s, "s"));
  }
  return text;
}

std::string describe_outcome(const Results& results, const Decision& decision) {
  const Candidate& design = results.designs[decision.design.value()];
  const PointResult& point = results.points[decision.chosen.value()];
  const std::string found_at =
      point.trials->search ? fmt::format(", at {:.4g} V", point.voltage_v) : "";
  const std::string choices =
      describe_point(results.study, point.position, SweptKey::Kind::Choice) + found_at;
  if (!design.has_all_data) {
    return fmt::format(
        "No design was tried on all of the study's data, so none can be chosen; the nearest to its "
        "own goal has {}.",
        choices);
  }

  std::string goal = describe_goal(point);
  if (const std::size_t conditions = design.scenarios.size(); conditions > 1) {
    goal += conditions == 2 ? " under both conditions"
                            : fmt::format(" under all {} conditions", conditions);
  }
  const bool is_unsure = results.points[hardest_point(results, design)].last_word().standing ==
                         Judgement::Standing::Unsure;
  const char* surely = is_unsure ? "surely " : "";
  if (results.designs.size() == 1) {
    return fmt::format("The design is {}{}{}{}.", decision.qualifies ? "" : "not ", surely, goal,
                       found_at);
  }
  return decision.qualifies
             ? fmt::format("The design with the least {} that is {} has {}.",
                           in_words(point.goal.minimize), goal, choices)
             : fmt::format("No design is {}{}; the nearest has {}.", surely, goal, choices);
}

}  // namespace

Verdict verdict(const Results& results, const Decision& decision) {
  if (!results.complete()) {
    return {fmt::format("There is no decision yet: {} of the {} points are finished.",
                        results.points.size(), results.study.size()),
            ""};
  }
  if (!decision.chosen) {
    return {"No design is feasible.",
            fmt::format(
                "The first: {}.",
                std::ranges::find_if_not(results.points, &PointResult::feasible)->infeasibility)};
  }
  const PointResult& point = results.points[*decision.chosen];
  Verdict verdict{
      describe_outcome(results, decision),
      describe_accuracy(results, results.designs[decision.design.value()], *decision.chosen) +
          describe_cost(point),
      remarks(results, decision)};
  if (decision.qualifies && !point.was_tried_again()) {
    verdict.detail +=
        point.goal.fresh_seeds == 0
            ? " It is not confirmed on fresh seeds, since goal.fresh_seeds is 0."
            : " It is not confirmed on fresh seeds; run the study into this folder to do so.";
  }
  if (decision.rejected > 0 && results.designs.size() > 1) {
    verdict.detail +=
        fmt::format(" {} that met the goal in the study and failed on fresh seeds: {}.",
                    decision.qualifies ? "Cheaper designs" : "Designs", decision.rejected);
  } else if (decision.rejected > 0) {
    verdict.detail += " It met the goal in the study, but not on fresh seeds.";
  }
  return verdict;
}

}  // namespace hdsim::study
