#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "study/config/point.hpp"

namespace hdsim::study {

/// Gathers the voltages at which a curve is extrapolated, so that a sweep draws one warning.
class Doubts {
 public:
  void note(const Point& point);
  void report(std::vector<std::string>& warnings) const;

 private:
  std::map<std::string, std::set<double>> extrapolated_v_;  ///< By curve.
};

}  // namespace hdsim::study
