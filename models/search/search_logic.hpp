#pragma once

#include <cstdint>
#include <vector>

#include "models/search/search_plan.hpp"

namespace hdsim::models {

/// Adds what rtl/sram.sv is made of, and does for a class. Gives the path from the banks' rows to
/// the codewords.
[[nodiscard]] Path add_reader(PlanBuilder& plan, const SearchConfig& config, const SramPlan& memory,
                              std::uint64_t lanes);

/// The same of rtl/search.sv. Gives its paths.
[[nodiscard]] std::vector<Path> add_search_logic(PlanBuilder& plan, const SearchConfig& config,
                                                 std::uint64_t lanes);

}  // namespace hdsim::models
