#include "study/analysis/remarks.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "study/analysis/cost_remarks.hpp"
#include "study/analysis/figures.hpp"

namespace hdsim::study {
namespace {

/// What a decision names.
struct Named {
  const Results& results;
  const Candidate& design;
  const Scenario& scenario;
  const PointResult& point;

  [[nodiscard]] std::string settings(const PointResult& of, SweptKey::Kind kind) const {
    const std::string text = describe_point(results.study, of.position, kind);
    return text.empty() ? "the study's own settings" : text;
  }
};

Pool evidence_for(const Results& results, const Scenario& scenario) {
  return pool(results.last_runs(scenario), &Replicate::judged);
}

std::string listed(const std::vector<std::string>& items) {
  constexpr std::size_t most = 6;
  const std::size_t shown = std::min(items.size(), most);
  return fmt::format(
      "{}{}", fmt::join(std::span(items).first(shown), "; "),
      shown < items.size() ? fmt::format("; and {} more", items.size() - shown) : "");
}

/// The value of one condition that is furthest, on average, from that condition's kindest.
std::string most_harmful(const Named& named) {
  const Study& study = named.results.study;
  std::vector<std::map<std::string, std::vector<double>>> hardships(study.swept_keys().size());
  for (const Scenario& scenario : named.design.scenarios) {
    const PointResult& point = named.results.points[scenario.front()];
    const std::vector<std::string> values = study.swept_values(point.position);
    for (std::size_t key = 0; key < values.size(); ++key) {
      if (!values[key].empty() && study.swept_key(key).kind == SweptKey::Kind::Condition) {
        hardships[key][values[key]].push_back(std::min(point.last_word().hardship, 1.0));
      }
    }
  }
  std::string harmful;
  double widest = 1e-9;
  for (std::size_t key = 0; key < hardships.size(); ++key) {
    const auto mean = [](const auto& entry) { return faultsim::mean_of(entry.second).value; };
    const auto [kindest, hardest] = std::ranges::minmax_element(hardships[key], {}, mean);
    if (!hardships[key].empty() && mean(*hardest) - mean(*kindest) > widest) {
      widest = mean(*hardest) - mean(*kindest);
      harmful = study.swept_keys()[key] + "=" + hardest->first;
    }
  }
  return harmful;
}

std::string on_conditions(const Named& named) {
  if (!named.design.has_all_data) {
    return "";
  }
  std::vector<std::string> passed;
  std::vector<std::string> failed;
  for (const Scenario& scenario : named.design.scenarios) {
    const PointResult& point = named.results.points[scenario.front()];
    (point.last_word().meets() ? passed : failed)
        .push_back(named.settings(point, SweptKey::Kind::Condition));
  }
  if (passed.size() + failed.size() == 1) {
    return "";
  }
  std::string text;
  if (!passed.empty() && !failed.empty()) {
    text =
        fmt::format("It passes under {}. It does not under {}. ", listed(passed), listed(failed));
  }
  const std::string harmful = most_harmful(named);
  return text + (harmful.empty() ? "No condition hurts its accuracy more than another."
                                 : fmt::format("What hurts most is {}.", harmful));
}

/// Each seed of the study's best model on the same data.
std::vector<Replicate> best_model(const Named& named) {
  const Rank& own = named.point.rank;
  Scenario points;
  for (std::size_t index = 0; index < named.results.points.size(); ++index) {
    const Rank& rank = named.results.points[index].rank;
    if (rank.task == own.task && rank.marks.own == own.marks.best &&
        (points.empty() || rank.model == named.results.points[points.front()].rank.model)) {
      points.push_back(index);
    }
  }
  return points.empty() ? named.point.replicates : named.results.replicates(points);
}

std::string on_classes(const Named& named) {
  const PointResult& point = named.point;
  const std::vector<Replicate> runs = named.results.replicates(named.scenario);
  const Pool tested = pool(runs, &Replicate::tested);
  const std::optional<Label> worst = tested.worst_class();
  if (!worst) {
    return "";
  }
  const std::vector<Recall> own = tested.recalls();
  const std::vector<Recall> ideal = pool(best_model(named), &Replicate::clean).recalls();
  std::optional<std::size_t> hurt;
  double greatest_drop = 0;
  for (std::size_t label = 0; label < std::min(own.size(), ideal.size()); ++label) {
    // Less than half a row is nothing to speak of.
    if (ideal[label].right - own[label].right >= 0.5 &&
        ideal[label].share() - own[label].share() > greatest_drop) {
      greatest_drop = ideal[label].share() - own[label].share();
      hurt = label;
    }
  }
  const auto recall = [&](std::size_t label) {
    return fmt::format("{:.1f}% ({:.0f} of {:.0f} test rows)", 100 * own[label].share(),
                       own[label].right, own[label].samples);
  };
  const std::string lowest = point.model->class_name(*worst);
  if (!hurt) {
    return own[*worst].share() == 1
               ? ""
               : fmt::format("Class {} suffers most, with a recall in the study of {}.", lowest,
                             recall(*worst));
  }
  return fmt::format(
      "Class {} suffers most: its recall in the study is {}, against {:.1f}% for the best model "
      "without faults.{}",
      point.model->class_name(*hurt), recall(*hurt), 100 * ideal[*hurt].share(),
      *hurt == *worst ? "" : fmt::format(" Class {} has the lowest, {}.", lowest, recall(*worst)));
}

/// What `goal.min_recall` was judged on, where that is not the study's own test rows.
std::string on_judged_recall(const Named& named) {
  const PointResult& point = named.point;
  const bool is_validated = point.model->clean.validation.has_value();
  const Pool trials = evidence_for(named.results, named.scenario);
  const std::optional<Label> worst = trials.worst_class();
  if (!point.goal.min_recall || !worst || !(point.was_tried_again() || is_validated)) {
    return "";
  }
  return fmt::format("The lowest recall{}{} is that of class {}, {:.1f}%.",
                     is_validated ? " on the validation rows" : "",
                     point.was_tried_again() ? " with fresh seeds" : "",
                     point.model->class_name(*worst), 100 * trials.recalls()[*worst].share());
}

std::string on_commonest_class(const Named& named) {
  const Judgement& judgement = named.point.last_word();
  return judgement.accuracy > judgement.marks.commonest
             ? ""
             : fmt::format(
                   "At {:.2f}% it does not beat always answering with the commonest class, which "
                   "every goal asks.",
                   100 * judgement.accuracy);
}

std::string on_chips(const Named& named) {
  const PointResult& point = named.point;
  const std::optional<faultsim::Estimate>& yield = point.last_word().yield;
  if (!point.has_chips || !yield) {
    return "";
  }
  const WorstChip worst = worst_chip(point);
  return fmt::format(
      "{:.1f}% of {} {} reach the goal's accuracy{} (95% interval {:.1f} to {:.1f}). Of the "
      "study's own, number {} is worst on the test rows, at {:.2f}%.",
      100 * yield->value, point.was_tried_again() ? "fresh" : "its",
      point.upset ? "moments" : "chips",
      point.model->clean.validation ? " on the validation rows" : "", 100 * yield->low,
      100 * yield->high, worst.number, 100 * worst.accuracy);
}

double alarm_rate_of(const Pool& trials) {
  return static_cast<double>(trials.total().alarms) /
         static_cast<double>(trials.total().inferences);
}

/// Each figure is of the condition that is worst for it, which need not be the hardest otherwise.
std::string on_silence(const Named& named) {
  const std::optional<double>& goal = named.point.goal.max_silent_rate;
  if (!goal) {
    return "";
  }
  const auto worst = [&](double (*figure)(const Pool&)) {
    const Scenario& scenario = *std::ranges::max_element(
        named.design.scenarios, {},
        [&](const auto& one) { return figure(evidence_for(named.results, one)); });
    const std::string condition =
        named.settings(named.results.points[scenario.front()], SweptKey::Kind::Condition);
    return std::pair(evidence_for(named.results, scenario),
                     named.design.scenarios.size() > 1 ? " under " + condition : "");
  };
  const auto [silent, silent_under] = worst([](const Pool& one) { return one.silent_rate().high; });
  const auto [alarming, alarming_under] = worst(alarm_rate_of);
  const faultsim::Estimate rate = silent.silent_rate();
  return fmt::format(
      "{} of {} inferences{}{} changed without an alarm: a silent rate of {:.2g}, and at most "
      "{:.2g}.{} "
      "{:.3g}% of its inferences{} raise an alarm.",
      silent.total().changed_silent, silent.total().inferences,
      named.point.was_tried_again() ? " on fresh seeds" : "", silent_under, rate.value, rate.high,
      rate.value <= *goal && rate.high > *goal
          ? " Telling whether that meets the goal takes more trials, or a higher auto_trials.max."
          : "",
      100 * alarm_rate_of(alarming), alarming_under);
}

std::string on_lanes(const Named& named) {
  const std::string note = note_on_lanes(named.point);
  return note.empty() ? "" : fmt::format("Its {}.", note);
}

double luck_of_faults(const Pool& trials) { return trials.loss().value - trials.loss().low; }

/// By how much an accuracy could be better than it seems, beside the winner's.
double luck_in_all(const Pool& trials, bool has_winners_model) {
  // One model answers the same rows in the same way, until a fault strikes.
  return has_winners_model ? luck_of_faults(trials)
                           : trials.accuracy().high - trials.accuracy().value;
}

/// Whether that luck would have met every part of the goal, yield and recall too.
bool misses_by_chance(const PointResult& point, const Pool& trials, double luck) {
  Tolerance tolerance(point.goal, point.last_word().marks);
  tolerance.loss += luck - luck_of_faults(trials);  // The better end already holds that part.
  return tolerance.shortfall(trials, Tolerance::End::Better) == 0;
}

/// The cheaper design that missed the goal most narrowly, or else the cheapest that ties.
std::string on_runner_up(const Named& named) {
  constexpr double like_cost = 1.01;  // No price is known more closely.
  const double cost = worst_cost(named.results, named.design);
  const PointResult* unlucky = nullptr;
  const PointResult* tied = nullptr;
  double tie_cost = like_cost * cost;
  double saving = 0;
  for (const Candidate& design : named.results.designs) {
    const std::size_t hardest = hardest_point(named.results, design);
    const PointResult& point = named.results.points[hardest];
    const Judgement& judgement = point.last_word();
    if (&design == &named.design || !design.has_all_data || !std::isfinite(judgement.hardship) ||
        point.cost.excess(point.goal) > 0) {
      continue;
    }
    const double other_cost = worst_cost(named.results, design);
    const bool may_tie = judgement.meets() && other_cost < tie_cost;
    const bool may_be_unlucky =
        !judgement.meets() && other_cost < cost &&
        (unlucky == nullptr || judgement.hardship < unlucky->last_word().hardship);
    if (!may_tie && !may_be_unlucky) {
      continue;
    }
    const Pool trials = evidence_for(named.results, design.scenario_of(hardest));
    const double luck = luck_in_all(trials, point.rank.model == named.point.rank.model);
    const double gap = named.point.judgement.accuracy - point.judgement.accuracy;
    if (may_tie && std::abs(gap) <= luck) {
      tied = &point;
      tie_cost = other_cost;
    } else if (may_be_unlucky && misses_by_chance(point, trials, luck)) {
      unlucky = &point;
      saving = 1 - other_cost / cost;
    }
  }
  if (unlucky == nullptr && tied == nullptr) {
    return "";
  }
  return fmt::format(
      "The runner-up, {}, cannot be told apart from it: {}.",
      named.settings(unlucky != nullptr ? *unlucky : *tied, SweptKey::Kind::Choice),
      unlucky != nullptr
          ? fmt::format("it costs {:.2g}% less, and misses the goal by no more than chance allows",
                        100 * saving)
          : "it costs within 1%, and is as accurate");
}

std::string on_test_size(const Named& named) {
  const PointResult& point = named.point;
  const Judgement& judgement = point.last_word();
  const Pool trials = evidence_for(named.results, named.scenario);
  const char* set = point.model->clean.validation ? "validation" : "test";
  const auto rows = static_cast<double>(trials.rows());

  if (const std::optional<Label> worst = trials.worst_class(); worst && point.goal.min_recall) {
    const std::vector<Recall> all = trials.recalls();
    for (std::size_t label = 0; label < point.model->shape.classes; ++label) {
      if (label >= all.size() || all[label].samples == 0) {
        return fmt::format("The {} set is too small to decide: it has no row of class {}.", set,
                           point.model->class_name(label));
      }
    }
    const Recall own = all[*worst];
    const faultsim::Estimate recall = faultsim::share_of_samples(own.share(), own.samples);
    if (recall.low < *point.goal.min_recall && *point.goal.min_recall < recall.high) {
      return fmt::format(
          "The {} set is too small to decide: {:.0f} rows put the recall of class {} only between "
          "{:.1f} and {:.1f}%.",
          set, own.samples, point.model->class_name(*worst), 100 * recall.low, 100 * recall.high);
    }
  }
  // Against its own clean answers, the rows can hide only a harm that none of them met.
  const bool is_own_yardstick =
      !point.goal.min_accuracy && judgement.marks.own >= judgement.marks.best;
  const faultsim::Estimate draw =
      faultsim::share_of_samples(is_own_yardstick ? 1 : judgement.accuracy, rows);
  const double noise = draw.value - draw.low;
  constexpr double one_point = 0.01;
  if (noise <= std::max(one_point, std::abs(judgement.accuracy - judgement.goal_accuracy))) {
    return "";
  }
  return fmt::format(
      "The {} set is too small to decide: its {} rows leave {:.1f} points of doubt, and the design "
      "is {:.2f} from the goal.",
      set, trials.rows(), 100 * noise,
      100 * std::abs(judgement.accuracy - judgement.goal_accuracy));
}

}  // namespace

std::vector<std::string> remarks(const Results& results, const Decision& decision) {
  const Candidate& design = results.designs[decision.design.value()];
  const std::size_t chosen = decision.chosen.value();
  const Named named{results, design, design.scenario_of(chosen), results.points[chosen]};
  // More rows would not bring a design within its limits.
  const bool rows_matter = named.point.cost.excess(named.point.goal) <= 0;
  std::vector<std::string> all{on_limits(results, design),
                               on_conditions(named),
                               on_commonest_class(named),
                               on_classes(named),
                               on_judged_recall(named),
                               on_chips(named),
                               on_silence(named),
                               on_lanes(named),
                               decision.qualifies ? on_runner_up(named) : "",
                               rows_matter ? on_test_size(named) : "",
                               on_level_shifters(results, named.point),
                               on_prices(results, decision)};
  std::erase(all, "");
  return all;
}

}  // namespace hdsim::study
