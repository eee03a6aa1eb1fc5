#pragma once

#include <optional>
#include <vector>

#include "faultsim/layout.hpp"
#include "faultsim/site.hpp"

namespace hdsim::faultsim::test {

using PlainRow = std::vector<std::optional<Cell>>;
using PlainBank = std::vector<PlainRow>;

/// Lays a memory out a bit at a time, as the manual describes it. Empty banks are left out.
[[nodiscard]] std::vector<PlainBank> plain_banks(const Layout& layout, const Banks& banks);

}  // namespace hdsim::faultsim::test
