#include "study/analysis/cost_remarks.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/display.hpp"
#include "study/analysis/figures.hpp"
#include "study/analysis/price_ranges.hpp"
#include "study/keys/provisos.hpp"
#include "study/simulate/design.hpp"

namespace hdsim::study {
namespace {

std::string on_winner_under_prices(const Results& results, const PriceDoubt& doubt) {
  if (!doubt.reversal) {
    return results.designs.size() > 1 ? " The winner stays the same within those ranges." : "";
  }
  const auto& [prices, design, breaks_limit, margin] = *doubt.reversal;
  if (!design) {
    return fmt::format(" At {} no design meets the goal.", prices);
  }
  const PointResult& other = results.points[results.designs[*design].scenarios.front().front()];
  return fmt::format(" The winner changes within those ranges: at {}, the design with {} {}.",
                     prices, describe_point(results.study, other.position, SweptKey::Kind::Choice),
                     breaks_limit ? "keeps a limit that the winner breaks"
                                  : fmt::format("saves {:.2g}%", 100 * margin));
}

}  // namespace

std::string on_limits(const Results& results, const Candidate& design) {
  std::vector<const PointResult*> points;
  for (const Scenario& scenario : design.scenarios) {
    for (const std::size_t index : scenario) {
      if (results.points[index].feasible()) {
        points.push_back(&results.points[index]);
      }
    }
  }
  const Goal& goal = points.front()->goal;
  std::vector<std::string> sentences;
  for (std::size_t index = 0; index < Cost().limited(goal).size(); ++index) {
    const PointResult& worst = *std::ranges::max(
        points, {}, [&](const PointResult* one) { return one->cost.limited(goal)[index].figure; });
    const auto [name, unit, figure, limit] = worst.cost.limited(goal)[index];
    const bool is_said_elsewhere = design.scenarios.size() == 1 && (unit == "s" || unit == "W");
    if (limit && (figure > *limit || !is_said_elsewhere)) {
      sentences.push_back(fmt::format(
          "Its {} is {}{}, {} the limit.", name, with_si_prefix(figure, unit),
          design.scenarios.size() == 1 ? ""
                                       : " under " + describe_point(results.study, worst.position,
                                                                    SweptKey::Kind::Condition),
          figure > *limit ? fmt::format("{:.3g}% over", 100 * (figure / *limit - 1)) : "within"));
    }
  }
  return fmt::to_string(fmt::join(sentences, " "));
}

std::string on_level_shifters(const Results& results, const PointResult& point) {
  const Point lowered = results.point(point);
  const double nominal_v = lowered.platform.technology.nominal_v;
  if (lowered.voltage_v() >= nominal_v || only::memory_sets_clock(lowered)) {
    return "";
  }
  Designer designer;
  const auto objective_with = [&](const Point& settings) {
    PointResult probe = point;
    return reprice(probe, designer.design(settings, *point.model, point.platform.get()));
  };
  const double saving = 1 - objective_with(lowered.at_voltage(nominal_v)) / objective_with(lowered);
  return saving > 0 ? fmt::format(
                          "Its level shifters cost more than its lower supply saves: with "
                          "memory.voltage: nominal its {} is {:.2g}% less.",
                          in_words(point.goal.minimize), 100 * saving)
                    : "";
}

std::string on_prices(const Results& results, const Decision& decision) {
  const std::optional<PriceDoubt> doubt = doubt_of_prices(results, decision);
  if (!doubt) {
    return "";
  }
  const PointResult& point = results.points[decision.chosen.value()];
  const auto shown = [unit = objective_of(point).unit](double figure) {
    return with_si_prefix(figure, unit);
  };
  const std::array<double, 2> range = doubt->strongest.provenance.range.value();
  return fmt::format(
      "Over the plausible ranges of the prices, its {} runs from {} to {}. What moves it most is "
      "{}: {} at {}, and {} at {}.{}",
      in_words(point.goal.minimize), shown(doubt->figures[0]), shown(doubt->figures[1]),
      doubt->strongest.key, shown(doubt->at_its_ends[0]), range[0], shown(doubt->at_its_ends[1]),
      range[1], decision.qualifies ? on_winner_under_prices(results, *doubt) : "");
}

}  // namespace hdsim::study
