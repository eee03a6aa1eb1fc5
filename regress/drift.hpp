#pragma once

#include <string>
#include <vector>

#include "regress/comparison.hpp"

namespace hdsim::regress {

/// How one point compares with its baseline.
struct PointDrift {
  enum class Match { Found, Missing, Added };

  std::string point;
  Match match = Match::Found;
  std::vector<Change> changes{};

  [[nodiscard]] bool holds() const { return match == Match::Found && changes.empty(); }
};

/// Covers every point of either. Two match if they agree on each key that either of them sweeps.
[[nodiscard]] std::vector<PointDrift> find_drift(const TimingBaseline& baseline, TimingBaseline now,
                                                 const Comparison& comparison);

/// The shared settings that both have, with different values.
[[nodiscard]] std::vector<Change> changed_settings(const TimingBaseline& baseline,
                                                   const TimingBaseline& now);

/// Whether they differ in their data, or in both their names and their settings. Format 1 has
/// neither, and is another's if no point matches.
[[nodiscard]] bool is_of_another_study(const TimingBaseline& baseline, const TimingBaseline& now);

}  // namespace hdsim::regress
