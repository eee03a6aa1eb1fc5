#include "study/analysis/decision.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "study/analysis/figures.hpp"

namespace hdsim::study {
namespace {

/// Of the seeds at the highest voltage, which a chip would have to have.
double mean_cost(const Results& results, const Scenario& scenario) {
  std::map<double, std::vector<double>> costs_at;
  for (const std::size_t index : scenario) {
    costs_at[results.points[index].voltage_v].push_back(objective_at(results.points[index]));
  }
  return faultsim::mean_of(costs_at.rbegin()->second).value;
}

/// A design at its worst. Ties in cost go to the more accurate, then to the one of less energy.
struct Merits {
  double cost = 0;
  double error = 0;
  double on_chip_j = 0;
  std::size_t index = 0;

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 sees the 0 that the compiler writes.
  auto operator<=>(const Merits&) const = default;
};

Merits merits_of(const Results& results, const Candidate& design, std::size_t index) {
  Merits merits{.cost = worst_cost(results, design), .index = index};
  for (const Scenario& scenario : design.scenarios) {
    const PointResult& point = results.points[scenario.front()];
    merits.error = std::max(merits.error, 1 - point.judgement.accuracy);
    merits.on_chip_j = std::max(merits.on_chip_j, point.cost.on_chip_j);
  }
  return merits;
}

/// Its scenarios in which it is feasible.
Candidate feasible_part(const Results& results, Candidate design) {
  std::erase_if(design.scenarios, [&](const Scenario& scenario) {
    return !std::ranges::all_of(
        scenario, [&](std::size_t index) { return results.points[index].feasible(); });
  });
  return design;
}

}  // namespace

double worst_cost(const Results& results, const Candidate& design) {
  double worst = 0;
  for (const Scenario& scenario : design.scenarios) {
    worst = std::max(worst, mean_cost(results, scenario));
  }
  return worst;
}

std::size_t hardest_point(const Results& results, const Candidate& design) {
  return std::ranges::max_element(design.scenarios, {},
                                  [&](const Scenario& scenario) {
                                    return std::pair(
                                        results.points[scenario.front()].last_word().hardship,
                                        mean_cost(results, scenario));
                                  })
      ->front();
}

std::vector<std::size_t> pareto_front(const Results& results) {
  std::vector<Merits> entries;  // With the least accurate point of a design on one data set.
  for (const Candidate& design : results.designs) {
    std::map<std::size_t, Candidate> by_task;
    for (const Scenario& scenario : design.scenarios) {
      by_task[results.points[scenario.front()].rank.task].scenarios.push_back(scenario);
    }
    for (const auto& [task, part] : by_task) {
      const auto judgement = [&](const Scenario& scenario) {
        return results.points[scenario.front()].judgement;
      };
      if (std::ranges::all_of(part.scenarios, [&](const Scenario& one) {
            return std::isfinite(judgement(one).hardship);
          })) {
        const auto worst = std::ranges::min_element(
            part.scenarios, {}, [&](const Scenario& one) { return judgement(one).accuracy; });
        entries.push_back(merits_of(results, part, worst->front()));
      }
    }
  }
  std::ranges::sort(entries, std::less<>());

  std::vector<std::size_t> front;
  std::map<std::size_t, Merits> leaders;
  for (const Merits& entry : entries) {
    Merits& leader =
        leaders.try_emplace(results.points[entry.index].rank.task, entry).first->second;
    if (entry.error < leader.error || (entry.error == leader.error && entry.cost == leader.cost)) {
      leader = entry;
      front.push_back(entry.index);
    }
  }
  return front;
}

Decision decide(const Results& results) {
  std::vector<Merits> order;
  for (std::size_t index = 0; index < results.designs.size(); ++index) {
    if (!feasible_part(results, results.designs[index]).scenarios.empty()) {
      order.push_back(merits_of(results, results.designs[index], index));
    }
  }
  std::ranges::sort(order, std::less<>());

  Decision decision;
  std::pair nearest{true, HUGE_VAL};
  for (const Merits& merits : order) {
    const Candidate& design = results.designs[merits.index];
    const PointResult& hardest = results.points[hardest_point(results, design)];
    const bool meets = design.has_all_data && hardest.last_word().meets();
    const std::pair distance{!design.has_all_data, hardest.last_word().hardship};
    if (!decision.qualifies && (meets || !decision.design || distance < nearest)) {
      decision.design = merits.index;
      decision.qualifies = meets;
      nearest = distance;
    }
    decision.rejected += !meets && !decision.qualifies && hardest.confirmation ? 1U : 0U;
    if (meets && (hardest.confirmation || !results.complete())) {
      break;
    }
    if (meets) {
      decision.shortlist.push_back(merits.index);
    }
  }
  if (decision.design) {
    decision.chosen =
        hardest_point(results, feasible_part(results, results.designs[*decision.design]));
  }
  return decision;
}

}  // namespace hdsim::study
