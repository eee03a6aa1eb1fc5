#pragma once

#include <string>
#include <vector>

#include "regress/drift.hpp"

namespace hdsim::regress {

/// Such as `latency_s: 360 ns -> 416 ns (+15.6%)`.
[[nodiscard]] std::string describe(const Change& change);

/// A line for each change of a point.
struct Explanation {
  /// The lead figures, each phase's totals, and the modules that moved most in the first phase
  /// where any did.
  std::vector<std::string> main;
  std::vector<std::string> others;
};

[[nodiscard]] Explanation explain(const PointDrift& drift);

/// A JUnit report with a test case a point.
[[nodiscard]] std::string junit_report(const std::string& suite,
                                       const std::vector<PointDrift>& points);

}  // namespace hdsim::regress
