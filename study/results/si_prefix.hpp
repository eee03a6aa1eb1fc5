#pragma once

#include <string>
#include <string_view>

namespace hdsim::study {

/// A number to three digits with an SI prefix, such as `12.3 nJ`.
[[nodiscard]] std::string with_si_prefix(double value, std::string_view unit);

}  // namespace hdsim::study
