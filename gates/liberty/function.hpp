#pragma once

#include <bitset>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/input_error.hpp"

namespace hdsim::gates {

inline constexpr std::size_t max_variables = 8;

/// A truth table. Bit v of an index is the value of variable v.
using Function = std::bitset<std::size_t{1} << max_variables>;

[[nodiscard]] Function variable(std::size_t index);

/// Reads one of Liberty's Boolean expressions. Gives nothing if it has a name that is not among the
/// first `max_variables` of `names`. Throws InputError at `where` if it is no expression.
[[nodiscard]] std::optional<Function> parse_function(std::string_view text,
                                                     std::span<const std::string> names,
                                                     const Location& where);

}  // namespace hdsim::gates
