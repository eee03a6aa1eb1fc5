#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "formats/table.hpp"
#include "reproduce/variants.hpp"

namespace hdsim::reproduce {

/// A claim with one constant at each end of its plausible range, and the others as they are.
struct Swing {
  std::string key;
  std::array<double, 2> range{};
  std::array<std::optional<double>, 2> values;  ///< None where a design does not fit its device.
};

struct Sensitivity {
  std::string claim;
  double simulated = 0;
  /// The same under each boundary, in their order.
  std::vector<std::optional<double>> by_boundary;
  std::vector<Swing> swings;  ///< Of the constants that matter to it, the widest first.
};

/// Of the paper's claims that ask for it. The constants that set the timing are varied only
/// `with_timing`, since each takes new simulations.
[[nodiscard]] std::vector<Sensitivity> find_sensitivities(const Paper& paper,
                                                          const Evidence& evidence,
                                                          bool with_timing, std::size_t jobs,
                                                          Observer& observer);

/// `sensitivity.csv`: a row for each claim and constant.
[[nodiscard]] Table swings_table(const std::vector<Sensitivity>& sensitivities);

/// `ranges.csv`: a row a claim, with its extremes and its value under each boundary.
[[nodiscard]] Table ranges_table(const std::vector<Sensitivity>& sensitivities);

}  // namespace hdsim::reproduce
