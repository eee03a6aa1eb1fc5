#include "study/analysis/verdict.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "formats/display.hpp"

namespace hdsim::study {
namespace {

std::string describe_goal(const PointResult& point) {
  const Goal& goal = point.goal;
  std::vector<std::string> terms;
  if (goal.limits_loss()) {
    terms.push_back(fmt::format("within {:.3g} point{} of the best clean accuracy ({:.2f}%)",
                                100 * goal.safe_loss(), goal.safe_loss() == 0.01 ? "" : "s",
                                100 * point.best_accuracy));
  }
  if (goal.min_accuracy) {
    terms.push_back(fmt::format("at least {:.4g}% accurate", 100 * *goal.min_accuracy));
  }
  if (goal.min_yield && point.trials->sampling.unit != faultsim::SamplingUnit::Inference) {
    terms.back() += fmt::format(" on {:.4g}% of chips", 100 * *goal.min_yield);
  }
  if (goal.max_latency_s) {
    terms.push_back("no slower than " + with_si_prefix(*goal.max_latency_s, "s") +
                    (point.cost.load > 0 ? " on 99% of its queries" : ""));
  }
  if (point.cost.load > 0) {
    terms.emplace_back("able to keep up with its queries");
  }
  return fmt::to_string(fmt::join(terms, " and "));
}

std::string describe_objective(const Goal& goal) {
  std::string name(name_of(goal.minimize));
  if (const std::size_t hyphen = name.rfind('-'); hyphen != std::string::npos) {
    name[hyphen] = ' ';
  }
  return name;
}

std::string describe_figures(const PointResult& point) {
  const double clean = point.model->accuracy;
  const Cost& cost = point.cost;
  return fmt::format(
      "It is {:.2f}% accurate (95% interval {:.2f} to {:.2f}). An inference takes {} and {}, of "
      "which {} on the chip and {} in the associative memory.",
      100 * point.accuracy(), 100 * std::max(0.0, clean - point.loss.high),
      100 * std::min(1.0, clean - point.loss.low), with_si_prefix(cost.latency_s, "s"),
      with_si_prefix(cost.energy_j(), "J"), with_si_prefix(cost.on_chip_j, "J"),
      with_si_prefix(cost.memory_j, "J"));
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
            fmt::format("The first: {}.", results.points.front().infeasibility)};
  }
  const PointResult& point = results.points[*decision.chosen];
  const bool alone = results.study.swept_keys().empty();
  const std::string found_at =
      point.trials->search ? fmt::format(", at {} V", point.voltage_v) : "";
  const std::string design = describe_point(results.study, point.position) + found_at;
  Verdict verdict{"", describe_figures(point)};
  if (alone) {
    verdict.answer = fmt::format("The design is {}{}{}.", decision.qualifies ? "" : "not surely ",
                                 describe_goal(point), found_at);
  } else if (decision.qualifies) {
    verdict.answer = fmt::format("The design with the least {} that is {} has {}.",
                                 describe_objective(point.goal), describe_goal(point), design);
  } else {
    verdict.answer =
        fmt::format("No design is surely {}; the nearest has {}.", describe_goal(point), design);
  }

  if (point.model->shape.features == 0) {
    verdict.detail +=
        " That prices the search alone, since the imported file does not hold its encoder.";
  }
  if (!point.doubt.empty()) {
    verdict.detail += fmt::format(" Nothing vouches for these figures: {}.", point.doubt);
  }
  if (point.cost.load > 0 && point.cost.load <= 1 && point.goal.max_latency_s) {
    verdict.detail += fmt::format(" The 99th percentile of its latency is {}.",
                                  with_si_prefix(point.cost.judged_latency_s, "s"));
  }
  if (point.cost.load > 1) {
    verdict.detail += fmt::format(
        " It answers queries at {} at most, so its queue and its latency grow without end.",
        with_si_prefix(point.platform->peak_throughput_hz.value(), "Hz"));
  }
  if (point.confirmation) {
    verdict.detail += fmt::format(" On {} fresh trials it was {:.2f}% accurate.",
                                  point.confirmation->outcomes.size(),
                                  100 * (point.model->accuracy - point.confirmation->loss().value));
  } else if (decision.qualifies) {
    verdict.detail +=
        " It is not confirmed on fresh trials; run the study into this folder to do so.";
  }
  if (decision.rejected > 0 && !alone) {
    verdict.detail +=
        fmt::format(" Cheaper designs that failed on fresh trials: {}.", decision.rejected);
  }
  return verdict;
}

}  // namespace hdsim::study
