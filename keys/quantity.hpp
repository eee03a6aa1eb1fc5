#pragma once

#include <optional>
#include <string_view>

namespace hdsim {

/// A finite number as people type it: `1e-5`, `10_000`, `5%` where there is no `unit`, or with
/// `unit` under any SI prefix. The result is in `unit`, and `450mV` is exactly what `0.45` is.
[[nodiscard]] std::optional<double> parse_quantity(std::string_view text, std::string_view unit);

}  // namespace hdsim
