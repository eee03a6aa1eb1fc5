#pragma once

#include <optional>
#include <string_view>

namespace hdsim {

/// One failure a bit and second. A FIT is one in 10^9 hours, and a megabit 10^6 bits.
inline constexpr double fit_per_mbit = 3.6e18;

/// A finite number as people type it: `1e-5`, `10_000`, `5%` where there is no `unit`, or with
/// `unit` under any SI prefix, or as `2 h` and `500 FIT/Mbit`. The result is in `unit`, and `450mV`
/// is exactly what `0.45` is.
[[nodiscard]] std::optional<double> parse_quantity(std::string_view text, std::string_view unit);

}  // namespace hdsim
