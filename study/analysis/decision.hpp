#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "study/results/results.hpp"

namespace hdsim::study {

/// Whether a point is feasible and within the goal, with the whole of its interval.
[[nodiscard]] bool meets_goal(const PointResult& point);

/// The feasible points, of those not in doubt, that no other on the same data beats in accuracy or
/// objective without being worse in the other. Indices into `Results::points`, cheapest first.
[[nodiscard]] std::vector<std::size_t> pareto_front(const Results& results);

struct Decision {
  /// An index into `Results::points`: the cheapest that meets the goal and has not failed on fresh
  /// faults or, if none `qualifies`, the nearest. Empty if no point is feasible.
  std::optional<std::size_t> chosen;
  bool qualifies = false;
  bool awaits_confirmation =
      false;                 ///< It qualifies in a complete study, but is not yet confirmed.
  std::size_t rejected = 0;  ///< Cheaper points that failed on fresh faults.
};

[[nodiscard]] Decision decide(const Results& results);

}  // namespace hdsim::study
