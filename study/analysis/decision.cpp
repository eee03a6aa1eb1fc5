#include "study/analysis/decision.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "study/analysis/figures.hpp"
#include "study/simulate/tolerance.hpp"

namespace hdsim::study {
namespace {

Tolerance tolerance_of(const PointResult& point) {
  return {point.goal, point.model->accuracy, point.best_accuracy};
}

double objective(const PointResult& point) {
  return to_number(objective_of(point).at(point)).value_or(0);
}

/// Ties go to the more accurate point, then to the one that takes less energy.
std::vector<std::size_t> feasible_by_cost(const Results& results) {
  std::vector<std::size_t> order;
  std::vector<std::tuple<double, double, double>> ranks(results.points.size());
  for (std::size_t index = 0; index < ranks.size(); ++index) {
    if (const PointResult& point = results.points[index]; point.feasible()) {
      order.push_back(index);
      ranks[index] = {objective(point), -point.accuracy(), point.cost.on_chip_j};
    }
  }
  std::ranges::stable_sort(order, {}, [&](std::size_t index) { return ranks[index]; });
  return order;
}

/// A point of accuracy weighs as much as a tenth of the latency or of the arrival rate.
double distance_from_goal(const PointResult& point) {
  if (!point.doubt.empty()) {
    return HUGE_VAL;
  }
  double distance = tolerance_of(point).shortfall(*point.trials);
  if (point.goal.max_latency_s) {
    distance += std::max(0.0, point.cost.judged_latency_s / *point.goal.max_latency_s - 1) / 10;
  }
  return distance + std::max(0.0, point.cost.load - 1) / 10;
}

}  // namespace

bool meets_goal(const PointResult& point) {
  return point.feasible() && distance_from_goal(point) == 0;
}

std::vector<std::size_t> pareto_front(const Results& results) {
  std::vector<std::size_t> front;
  std::map<std::string, const PointResult*> most_accurate;
  for (const std::size_t index : feasible_by_cost(results)) {
    const PointResult& point = results.points[index];
    const PointResult*& leader = most_accurate[point.model->data_sha256];
    if (!point.doubt.empty()) {
      continue;
    }
    if (leader == nullptr || point.accuracy() > leader->accuracy() ||
        (point.accuracy() == leader->accuracy() && objective(point) == objective(*leader))) {
      leader = &point;
      front.push_back(index);
    }
  }
  return front;
}

Decision decide(const Results& results) {
  Decision decision;
  const std::vector<std::size_t> order = feasible_by_cost(results);
  for (const std::size_t index : order) {
    const PointResult& point = results.points[index];
    if (!meets_goal(point)) {
      continue;
    }
    if (point.confirmation && !tolerance_of(point).admits(*point.confirmation)) {
      ++decision.rejected;
      continue;
    }
    decision.chosen = index;
    decision.qualifies = true;
    decision.awaits_confirmation = results.complete() && !point.confirmation;
    return decision;
  }
  if (!order.empty()) {
    decision.chosen = std::ranges::min(
        order, {}, [&](std::size_t index) { return distance_from_goal(results.points[index]); });
  }
  return decision;
}

}  // namespace hdsim::study
