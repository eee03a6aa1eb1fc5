#pragma once

#include <cstddef>

#include "os/machine.hpp"
#include "study/config/study.hpp"
#include "study/simulate/input.hpp"

namespace hdsim::study {

/// What a study will take of this machine.
struct Survey {
  std::size_t jobs = 1;  ///< As many as were asked for, if they fit in memory.
  double memory_bytes = 0;
};

/// Reads a study's data and sizes its points, for up to `jobs` jobs; 0 asks for one a core. Throws
/// InputError for whatever would stop the run later: bad data, or a model that is too large.
[[nodiscard]] Survey survey_study(const Study& study, Inputs& inputs, std::size_t jobs,
                                  double limit_bytes = memory_limit_bytes());

/// Throws InputError if the RTL lacks something of a point.
void require_rtl(const Study& study, const Point& point, const InputShape& shape);

}  // namespace hdsim::study
