#pragma once

#include <string>
#include <vector>

#include "study/analysis/decision.hpp"

namespace hdsim::study {

/// What else to know of the design that a decision names, a sentence or two each: its conditions,
/// its classes, its chips, its rivals, and whether the test set can tell.
[[nodiscard]] std::vector<std::string> remarks(const Results& results, const Decision& decision);

}  // namespace hdsim::study
