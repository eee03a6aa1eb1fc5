#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "os/machine.hpp"
#include "study/config/study.hpp"
#include "study/run/estimates.hpp"
#include "study/simulate/input.hpp"

namespace hdsim::study {

/// A model, and the runs that share it.
struct PlannedModel {
  Point point;      ///< The first of them.
  std::string key;  ///< Of its record.
  std::string encoding_key;
  std::string pruning_key;
  std::string data_sha256;
  InputShape shape;
  MemoryNeed need;
  std::vector<std::size_t> runs;  ///< Their numbers, rising.
};

/// Runs, grouped by what they share.
struct Plan {
  std::function<Point(std::size_t)> run;  ///< Its settings, by its number.
  std::size_t jobs = 1;
  std::vector<PlannedModel>
      models{};  ///< Those that share data, and then an encoding, are together.
  std::vector<std::string> data_sha256{};
  double memory_bytes = 0;  ///< The survey's estimate, if there was one.

  [[nodiscard]] const PlannedModel& model_of(std::size_t number) const;
};

[[nodiscard]] Plan make_plan(std::size_t runs, std::function<Point(std::size_t)> run,
                             Inputs& inputs, std::size_t jobs);

/// Surveys a study, then plans all its runs.
[[nodiscard]] Plan make_plan(const Study& study, Inputs& inputs, std::size_t jobs,
                             double limit_bytes = memory_limit_bytes());

}  // namespace hdsim::study
