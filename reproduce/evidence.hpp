#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "core/observer.hpp"
#include "reproduce/paper.hpp"

namespace hdsim::reproduce {

/// How to run the experiments of a paper.
struct Conditions {
  study::LoadOptions options;  ///< Its overrides apply to every study.
  bool quick = false;
  std::size_t jobs = 0;  ///< 0 for one a core.
};

/// An experiment that ran, on those of its data sets that are installed.
struct FinishedExperiment {
  std::string name;
  study::LoadOptions options;  ///< With which its study was loaded.
  study::Results results;
};

struct Evidence {
  std::vector<FinishedExperiment> experiments;
  Observations not_run;                            ///< The points that lack their data.
  std::map<std::string, std::string> absent_data;  ///< How to get each of those sets, by name.

  [[nodiscard]] Observations observations(Boundary boundary) const;
};

/// Runs or resumes each experiment in a results folder of its name below `folder`. Throws
/// InputError for bad input before any runs, and std::runtime_error if a point fails.
[[nodiscard]] Evidence gather_evidence(const Paper& paper, const Conditions& conditions,
                                       const std::filesystem::path& folder, Observer& observer);

}  // namespace hdsim::reproduce
