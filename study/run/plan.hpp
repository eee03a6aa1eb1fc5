#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "study/config/study.hpp"
#include "study/run/estimates.hpp"
#include "study/simulate/input.hpp"

namespace hdsim::study {

/// A model, and the points that share it.
struct PlannedModel {
  std::string key;  ///< Of its record.
  std::string encoding_key;
  std::string pruning_key;
  std::string data_sha256;
  InputShape shape;
  MemoryNeed need;
  std::vector<std::size_t> points;  ///< Positions in the sweep, rising.
};

struct Plan {
  std::vector<PlannedModel> models;  ///< Those that share data, and then an encoding, are together.
  std::vector<std::string> data_sha256;
  std::size_t jobs = 1;
};

/// Surveys a study, then groups its points.
[[nodiscard]] Plan make_plan(const Study& study, Inputs& inputs, std::size_t jobs);

}  // namespace hdsim::study
