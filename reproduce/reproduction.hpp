#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "reproduce/evidence.hpp"
#include "reproduce/finding.hpp"
#include "reproduce/sensitivity.hpp"

namespace hdsim::reproduce {

struct Request {
  std::filesystem::path folder;
  Conditions conditions;
  bool calibrate = false;    ///< Fits the calibrated constants anew, and uses what it finds.
  bool vary_timing = false;  ///< Takes the constants that set the timing into the sensitivities.
};

struct Reproduction {
  std::vector<Finding> findings;
  std::vector<Sensitivity> sensitivities;
  std::map<std::string, std::string> absent_data;  ///< How to get each set, by name.
  std::vector<std::string> fitted;                 ///< `KEY=VALUE`, after calibration.
};

/// Runs or resumes the papers' experiments in `PAPER/EXPERIMENT` below the folder, judges their
/// claims, and writes `claims.csv`, `ranges.csv`, `sensitivity.csv` and `report.html`.
[[nodiscard]] Reproduction reproduce_papers(const std::vector<Paper>& papers,
                                            const Request& request, Observer& observer);

}  // namespace hdsim::reproduce
