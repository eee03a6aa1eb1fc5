#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "study/results/results.hpp"

namespace hdsim::study {

/// What the goal minimizes, under the condition where it is greatest.
[[nodiscard]] double worst_cost(const Results& results, const Candidate& design);

/// The point, as an index into `Results::points`, of the scenario in which a design does worst.
[[nodiscard]] std::size_t hardest_point(const Results& results, const Candidate& design);

/// The designs that no other on the same data beats in accuracy or cost without being worse in the
/// other, each at its worst. Indices into `Results::points`, cheapest first.
[[nodiscard]] std::vector<std::size_t> pareto_front(const Results& results);

struct Decision {
  /// An index into `Results::designs`: the cheapest that meets the goal under every condition and
  /// has not failed on fresh seeds or, if none `qualifies`, the nearest. Empty if none is feasible.
  std::optional<std::size_t> design;
  std::optional<std::size_t> chosen;  ///< Its hardest point among those that are feasible.
  bool qualifies = false;
  /// In a complete study, the designs that would win if they were confirmed, cheapest first.
  std::vector<std::size_t> shortlist;
  std::size_t rejected = 0;  ///< Cheaper designs that failed on fresh seeds.
};

[[nodiscard]] Decision decide(const Results& results);

}  // namespace hdsim::study
