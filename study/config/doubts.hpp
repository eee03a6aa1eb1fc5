#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "study/config/point.hpp"

namespace hdsim::study {

/// Gathers the settings that are allowed but are likely to mislead, so that a sweep draws one
/// warning of each kind.
class Doubts {
 public:
  void note(const Point& point);
  void report(std::vector<std::string>& warnings) const;

 private:
  void note_rate(const Point& point);
  void note_goal(const Point& point);

  std::map<std::string, std::set<double>> extrapolated_v_;  ///< By curve.
  std::set<std::string> others_;
};

}  // namespace hdsim::study
