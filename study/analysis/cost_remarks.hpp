#pragma once

#include <string>

#include "study/analysis/decision.hpp"

// A decision's remarks on what its design costs. Each is empty if there is nothing to say.
namespace hdsim::study {

/// Each limited figure under the condition that is worst for it.
[[nodiscard]] std::string on_limits(const Results& results, const Candidate& design);

/// Whether they cost more than the memory's lower supply saves.
[[nodiscard]] std::string on_level_shifters(const Results& results, const PointResult& point);

[[nodiscard]] std::string on_prices(const Results& results, const Decision& decision);

}  // namespace hdsim::study
