#include "study/analysis/price_ranges.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <span>
#include <vector>

#include <fmt/format.h>

#include "study/analysis/figures.hpp"
#include "study/keys/key.hpp"
#include "study/simulate/design.hpp"

namespace hdsim::study {
namespace {

/// One end of a constant's range.
struct Price {
  const Constant* constant;
  const Key* key;
  double value;
};

using Prices = std::vector<Price>;

/// A design under its dearest condition.
struct Standing {
  double cost = 0;
  double excess = -1;  ///< As `Cost::excess`.
};

/// Whether `price` holds at this point, and leaves its simulation as it is.
bool reprices(const Price& price, const Point& point) {
  return price.key->applies(point) && to_text(price.key->read(point)) == price.constant->value &&
         std::ranges::none_of(price.key->effects, [&](const Key::Effect& effect) {
           return effect.stage != Stage::Result && (effect.when == nullptr || effect.when(point));
         });
}

/// The first point of a scenario stands for its other seeds.
class RepricedScenario {
 public:
  RepricedScenario(const Results& results, const Scenario& scenario, const Prices& ends,
                   Designer& designer)
      : probe_(results.points[scenario.front()]),
        point_(results.point(probe_)),
        design_(designer.design(point_, *probe_.model, probe_.platform.get())) {
    for (const Price& price : ends) {
      if (reprices(price, point_)) {
        in_force_.insert(price.constant);
      }
    }
    const double own_cost = under({}).cost;
    scale_ = own_cost > 0 ? worst_cost(results, {{scenario}}) / own_cost : 1;
  }

  Standing under(std::span<const Price> prices) {
    Point varied = point_;
    for (const auto& [constant, key, value] : prices) {
      if (in_force_.contains(constant)) {
        const bool is_whole = key->type.kind == ValueType::Kind::Integer;
        key->write(varied, is_whole ? Value{static_cast<std::uint64_t>(value)} : value);
      }
    }
    design_.platform.technology = varied.platform.technology;
    const double cost = scale_ * reprice(probe_, design_);
    return {cost, probe_.footprint.shortfalls.empty() ? probe_.cost.excess(probe_.goal) : 1};
  }

 private:
  PointResult probe_;
  Point point_;
  platforms::Design design_;
  std::set<const Constant*> in_force_;
  double scale_ = 1;
};

class RepricedDesign {
 public:
  RepricedDesign(const Results& results, const Candidate& design, const Prices& ends,
                 Designer& designer) {
    for (const Scenario& scenario : design.scenarios) {
      if (std::ranges::all_of(scenario,
                              [&](auto index) { return results.points[index].feasible(); })) {
        scenarios_.emplace_back(results, scenario, ends, designer);
      }
    }
    for (const Price& price : ends) {
      at_ends.push_back(under({&price, 1}));
    }
  }

  Standing under(std::span<const Price> prices) {
    Standing worst;
    for (RepricedScenario& scenario : scenarios_) {
      const Standing own = scenario.under(prices);
      worst = {std::max(worst.cost, own.cost), std::max(worst.excess, own.excess)};
    }
    return worst;
  }

  std::vector<Standing> at_ends;  ///< With each price alone.

 private:
  std::vector<RepricedScenario> scenarios_;
};

/// The low and then the high end of each price.
Prices ends_of(const std::vector<Constant>& constants) {
  Prices ends;
  for (const Constant& constant : constants) {
    const Key* key = key_table().find(constant.key);
    if (constant.provenance.range && key->is_condition) {
      for (const double end : *constant.provenance.range) {
        ends.push_back({&constant, key, end});
      }
    }
  }
  return ends;
}

/// Each price at the end whose `figure` is the greater.
template <typename Figure>
Prices corner(const Prices& ends, const Figure& figure) {
  Prices prices;
  for (std::size_t low = 0; low < ends.size(); low += 2) {
    prices.push_back(ends[figure(low + 1) > figure(low) ? low + 1 : low]);
  }
  return prices;
}

bool could_win(const Results& results, const Candidate& design) {
  return design.has_all_data && std::ranges::all_of(design.scenarios, [&](const Scenario& one) {
           return results.points[one.front()].last_word().answers_well;
         });
}

/// The winner and its cheapest rival at one setting of the prices.
struct Contest {
  std::string prices;
  Standing own;
  std::optional<std::size_t> rival{};
  double rival_cost = HUGE_VAL;

  void enter(std::size_t design, const Standing& standing) {
    if (standing.excess <= 0 && standing.cost < rival_cost) {
      rival = design;
      rival_cost = standing.cost;
    }
  }
};

std::optional<PriceDoubt::Reversal> greatest_reversal(const std::vector<Contest>& contests) {
  constexpr double least_saving = 0.01;  // No price is known more closely.
  std::optional<PriceDoubt::Reversal> greatest;
  for (const auto& [prices, own, rival, rival_cost] : contests) {
    const bool breaks = own.excess > 0;
    const double margin = breaks ? own.excess : 1 - rival_cost / own.cost;
    if (greatest ? std::pair(breaks, margin) > std::pair(greatest->breaks_limit, greatest->margin)
                 : breaks || margin > least_saving) {
      greatest = {prices, rival, breaks, margin};
    }
  }
  return greatest;
}

std::optional<PriceDoubt::Reversal> find_reversal(const Results& results, const Decision& decision,
                                                  RepricedDesign& winner, const Prices& ends,
                                                  const Prices& dearest) {
  std::vector<Contest> alone;
  for (std::size_t end = 0; end < ends.size(); ++end) {
    alone.push_back(
        {fmt::format("{}={}", ends[end].key->name, ends[end].value), winner.at_ends[end]});
  }
  std::vector<Contest> together{{"the dear end of every range", winner.under(dearest)}};
  Designer designer;
  for (std::size_t design = 0; design < results.designs.size(); ++design) {
    if (design == decision.design || !could_win(results, results.designs[design])) {
      continue;
    }
    RepricedDesign rival(results, results.designs[design], ends, designer);
    for (std::size_t end = 0; end < ends.size(); ++end) {
      alone[end].enter(design, rival.at_ends[end]);
    }
    together.front().enter(design, rival.under(dearest));
    const Prices kindest = corner(
        ends, [&](std::size_t end) { return winner.at_ends[end].cost / rival.at_ends[end].cost; });
    Contest own_contest{"the ends that favour a rival", winner.under(kindest)};
    own_contest.enter(design, rival.under(kindest));
    // Whether any other design is left there has not been tried.
    if (own_contest.rival) {
      together.push_back(own_contest);
    }
  }
  const std::optional<PriceDoubt::Reversal> by_one = greatest_reversal(alone);
  return by_one ? by_one : greatest_reversal(together);
}

}  // namespace

std::optional<PriceDoubt> doubt_of_prices(const Results& results, const Decision& decision) {
  const std::vector<Constant> constants = results.study.constants();
  const Prices ends = ends_of(constants);
  Designer designer;
  RepricedDesign named(results, results.designs[decision.design.value()], ends, designer);
  const auto cost_at = [&](std::size_t end) { return named.at_ends[end].cost; };

  std::optional<PriceDoubt> doubt;
  double widest = 0;
  for (std::size_t low = 0; low < ends.size(); low += 2) {
    if (const double width = std::abs(cost_at(low + 1) - cost_at(low)); width > widest) {
      widest = width;
      doubt = {.strongest = *ends[low].constant, .at_its_ends = {cost_at(low), cost_at(low + 1)}};
    }
  }
  if (doubt) {
    const Prices cheapest = corner(ends, [&](std::size_t end) { return -cost_at(end); });
    const Prices dearest = corner(ends, cost_at);
    doubt->figures = {named.under(cheapest).cost, named.under(dearest).cost};
    if (decision.qualifies) {
      doubt->reversal = find_reversal(results, decision, named, ends, dearest);
    }
  }
  return doubt;
}

}  // namespace hdsim::study
