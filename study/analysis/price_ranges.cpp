#include "study/analysis/price_ranges.hpp"

#include <algorithm>
#include <cmath>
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

struct Variation {
  std::string words;
  std::vector<Price> prices;
};

/// A design under its dearest condition.
struct Standing {
  double cost = 0;
  bool is_within_limits = true;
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
  RepricedScenario(const Results& results, const Scenario& scenario, Designer& designer)
      : probe_(results.points[scenario.front()]),
        point_(results.point(probe_)),
        design_(designer.design(point_, *probe_.model, probe_.platform.get())) {
    const double own_cost = under({}).cost;
    scale_ = own_cost > 0 ? worst_cost(results, {{scenario}}) / own_cost : 1;
  }

  Standing under(const Variation& variation) {
    Point varied = point_;
    for (const Price& price : variation.prices) {
      if (reprices(price, point_)) {
        const bool is_whole = price.key->type.kind == ValueType::Kind::Integer;
        price.key->write(varied,
                         is_whole ? Value{static_cast<std::uint64_t>(price.value)} : price.value);
      }
    }
    design_.platform.technology = varied.platform.technology;
    probe_.cost = judged_cost_of(design_, *probe_.platform);
    probe_.footprint = footprint(design_);
    return {scale_ * objective_at(probe_),
            probe_.cost.excess(probe_.goal) <= 0 && probe_.footprint.shortfalls.empty()};
  }

 private:
  PointResult probe_;
  Point point_;
  platforms::Design design_;
  double scale_ = 1;
};

std::vector<Standing> reprice(const Results& results, const Candidate& design,
                              const std::vector<Variation>& variations, Designer& designer) {
  std::vector<Standing> worst(variations.size());
  for (const Scenario& scenario : design.scenarios) {
    if (std::ranges::all_of(scenario,
                            [&](std::size_t index) { return results.points[index].feasible(); })) {
      RepricedScenario repriced(results, scenario, designer);
      std::ranges::transform(variations, worst, worst.begin(),
                             [&](const Variation& variation, const Standing& so_far) {
                               const Standing own = repriced.under(variation);
                               return Standing{std::max(so_far.cost, own.cost),
                                               so_far.is_within_limits && own.is_within_limits};
                             });
    }
  }
  return worst;
}

/// The low and then the high end of each price.
std::vector<Variation> single_variations(const std::vector<Constant>& constants) {
  std::vector<Variation> variations;
  for (const Constant& constant : constants) {
    const Key* key = key_table().find(constant.key);
    if (constant.provenance.range && key->is_condition) {
      for (const double end : *constant.provenance.range) {
        variations.push_back({fmt::format("{}={}", constant.key, end), {{&constant, key, end}}});
      }
    }
  }
  return variations;
}

bool could_win(const Results& results, const Candidate& design) {
  return design.has_all_data && std::ranges::all_of(design.scenarios, [&](const Scenario& one) {
           return results.points[one.front()].last_word().answers_well;
         });
}

std::optional<PriceDoubt::Reversal> find_reversal(const Results& results, std::size_t winner,
                                                  const std::vector<Variation>& variations,
                                                  const std::vector<Standing>& own) {
  std::vector<std::optional<std::size_t>> leaders(variations.size());
  std::vector<double> least_costs(variations.size(), HUGE_VAL);
  Designer designer;
  for (std::size_t design = 0; design < results.designs.size(); ++design) {
    if (design == winner || !could_win(results, results.designs[design])) {
      continue;
    }
    const auto standings = reprice(results, results.designs[design], variations, designer);
    for (std::size_t index = 0; index < variations.size(); ++index) {
      if (standings[index].is_within_limits && standings[index].cost < least_costs[index]) {
        least_costs[index] = standings[index].cost;
        leaders[index] = design;
      }
    }
  }

  constexpr double least_saving = 0.01;  // No price is known more closely.
  std::optional<PriceDoubt::Reversal> greatest;
  for (std::size_t index = 0; index < variations.size(); ++index) {
    const double saving =
        own[index].is_within_limits ? 1 - least_costs[index] / own[index].cost : 1;
    const bool is_needless = greatest && variations[index].prices.size() > 1;
    if (!is_needless && saving > (greatest ? greatest->saving : least_saving)) {
      greatest = {variations[index].words, leaders[index], saving};
    }
  }
  return greatest;
}

}  // namespace

std::optional<PriceDoubt> doubt_of_prices(const Results& results, const Decision& decision) {
  const Candidate& design = results.designs[decision.design.value()];
  const std::vector<Constant> constants = results.study.constants();
  std::vector<Variation> variations = single_variations(constants);
  Designer designer;
  std::vector<Standing> own = reprice(results, design, variations, designer);

  std::optional<PriceDoubt> doubt;
  std::vector<Variation> extremes{{"the cheap end of every range", {}},
                                  {"the dear end of every range", {}}};
  double widest = 0;
  for (std::size_t low = 0; low < variations.size(); low += 2) {
    const double rise = own[low + 1].cost - own[low].cost;
    extremes[0].prices.push_back(variations[rise < 0 ? low + 1 : low].prices.front());
    extremes[1].prices.push_back(variations[rise < 0 ? low : low + 1].prices.front());
    if (std::abs(rise) > widest) {
      widest = std::abs(rise);
      doubt = {.strongest = *variations[low].prices.front().constant,
               .at_its_ends = {own[low].cost, own[low + 1].cost}};
    }
  }
  if (!doubt) {
    return std::nullopt;
  }
  const std::vector<Standing> at_extremes = reprice(results, design, extremes, designer);
  doubt->figures = {at_extremes[0].cost, at_extremes[1].cost};
  if (decision.qualifies) {
    variations.insert(variations.end(), extremes.begin(), extremes.end());
    own.insert(own.end(), at_extremes.begin(), at_extremes.end());
    doubt->reversal = find_reversal(results, *decision.design, variations, own);
  }
  return doubt;
}

}  // namespace hdsim::study
