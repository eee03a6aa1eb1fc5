#pragma once

#include <filesystem>

#include "study/results/results.hpp"

namespace hdsim::cli {

/// Prints the points, or the best of many, then the decision and where the report is.
void print_summary(const study::Results& results, const std::filesystem::path& folder);

}  // namespace hdsim::cli
