#pragma once

#include <optional>
#include <string_view>

namespace hdsim {

/// Which mark a file puts before decimals. It settles only what a cell leaves open, as `1,234`
/// does.
enum class DecimalMark { Unknown, Point, Comma };

/// The finite number in a cell, with either decimal mark, any exponent and digits in groups of
/// three. While the mark is unknown, `1.234` has decimals and `1,234` is not read.
[[nodiscard]] std::optional<double> parse_number(std::string_view cell, DecimalMark mark);

/// A number, a percentage (as a fraction) or a truth value (as 0 or 1).
[[nodiscard]] std::optional<double> parse_value(std::string_view cell, DecimalMark mark);

/// The mark that a cell proves its file to use.
[[nodiscard]] DecimalMark proven_mark(std::string_view cell);

/// Whether a cell says that it has no value: `NA`, `NaN`, `?`, `#N/A` and the like, or nothing.
[[nodiscard]] bool is_missing(std::string_view cell);

}  // namespace hdsim
