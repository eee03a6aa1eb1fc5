#pragma once

#include <string>
#include <vector>

#include "regress/timing_baseline.hpp"

namespace hdsim::regress {

/// How one point compares with its baseline.
struct PointDrift {
  std::string point;
  std::vector<std::string> changes;  ///< A line each, the largest first; empty if it holds.
};

/// Covers every point of either. A figure holds if it is within the share `tolerance` of its
/// baseline.
[[nodiscard]] std::vector<PointDrift> find_drift(const TimingBaseline& baseline,
                                                 const TimingBaseline& now, double tolerance);

/// A JUnit report with a test case a point.
[[nodiscard]] std::string junit_report(const std::string& suite,
                                       const std::vector<PointDrift>& points);

}  // namespace hdsim::regress
