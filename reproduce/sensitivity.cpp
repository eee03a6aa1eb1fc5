#include "reproduce/sensitivity.hpp"

#include <algorithm>
#include <functional>

#include <fmt/format.h>

namespace hdsim::reproduce {
namespace {

struct Extent {
  double lowest;
  double highest;

  void take_in(const Swing& swing) {
    for (const std::optional<double>& value : swing.values) {
      lowest = std::min(lowest, value.value_or(lowest));
      highest = std::max(highest, value.value_or(highest));
    }
  }
};

double width_of(const Swing& swing, double simulated) {
  Extent extent{simulated, simulated};
  extent.take_in(swing);
  return extent.highest - extent.lowest;
}

/// A mean over fewer data sets would not compare with the others.
std::optional<double> unless_obstructed(const Reading& reading) {
  return reading.obstacle.empty() ? reading.value : std::nullopt;
}

void add_swings(const study::Constant& constant, bool with_timing, Variants& variants,
                std::vector<Sensitivity>& sensitivities) {
  const std::array<double, 2> range = constant.provenance.range.value();
  const std::vector<std::string> low{fmt::format("{}={}", constant.key, range[0])};
  const std::vector<std::string> high{fmt::format("{}={}", constant.key, range[1])};
  if (!with_timing && (variants.retimes(low) || variants.retimes(high))) {
    return;
  }
  const std::vector<Reading> at_low = variants.read(low);
  const std::vector<Reading> at_high = variants.read(high);
  for (std::size_t index = 0; index < sensitivities.size(); ++index) {
    const Swing swing{
        constant.key, range, {unless_obstructed(at_low[index]), unless_obstructed(at_high[index])}};
    if (width_of(swing, sensitivities[index].simulated) > 0) {
      sensitivities[index].swings.push_back(swing);
    }
  }
}

}  // namespace

std::vector<Sensitivity> find_sensitivities(const Paper& paper, const Evidence& evidence,
                                            bool with_timing, std::size_t jobs,
                                            Observer& observer) {
  if (std::ranges::none_of(paper.claims, &Claim::sensitivity)) {
    return {};
  }
  std::map<Boundary, Observations> observations;
  for (const auto& [boundary, name] : names(Boundary{})) {
    observations[boundary] = evidence.observations(boundary);
  }
  std::vector<Claim> claims;
  std::vector<Sensitivity> sensitivities;
  for (const Claim& claim : paper.claims) {
    const std::optional<double> simulated =
        unless_obstructed(take_reading(claim.measure, observations.at(paper.boundary)));
    if (claim.sensitivity && simulated) {
      claims.push_back(claim);
      sensitivities.push_back({claim.name, *simulated, {}, {}});
      for (const auto& [boundary, within] : observations) {
        sensitivities.back().by_boundary.push_back(take_reading(claim.measure, within).value);
      }
    }
  }

  Variants variants(evidence, claims, paper.boundary, jobs);
  const std::vector<study::Constant> constants = variants.ranged_constants();
  for (std::size_t index = 0; index < constants.size(); ++index) {
    observer.progress("varying constants",
                      static_cast<double>(index) / static_cast<double>(constants.size()));
    add_swings(constants[index], with_timing, variants, sensitivities);
  }
  for (Sensitivity& sensitivity : sensitivities) {
    std::ranges::stable_sort(sensitivity.swings, std::greater{}, [&](const Swing& swing) {
      return width_of(swing, sensitivity.simulated);
    });
  }
  return sensitivities;
}

Table swings_table(const std::vector<Sensitivity>& sensitivities) {
  Table table{{"claim", "simulated", "constant", "low", "high", "at_low", "at_high"}, {}};
  for (const Sensitivity& sensitivity : sensitivities) {
    for (const Swing& swing : sensitivity.swings) {
      table.rows.push_back({sensitivity.claim, sensitivity.simulated, swing.key, swing.range[0],
                            swing.range[1], to_cell(swing.values[0]), to_cell(swing.values[1])});
    }
  }
  return table;
}

Table ranges_table(const std::vector<Sensitivity>& sensitivities) {
  Table table{{"claim", "lowest", "highest", "most_moved_by"}, {}};
  for (const auto& [boundary, name] : names(Boundary{})) {
    table.columns.emplace_back(name);
  }
  for (const Sensitivity& sensitivity : sensitivities) {
    Extent extent{sensitivity.simulated, sensitivity.simulated};
    for (const Swing& swing : sensitivity.swings) {
      extent.take_in(swing);
    }
    Row row{sensitivity.claim, {}, {}, {}};
    if (!sensitivity.swings.empty()) {
      row = {sensitivity.claim, extent.lowest, extent.highest, sensitivity.swings.front().key};
    }
    for (const std::optional<double>& value : sensitivity.by_boundary) {
      row.push_back(to_cell(value));
    }
    table.rows.push_back(std::move(row));
  }
  return table;
}

}  // namespace hdsim::reproduce
