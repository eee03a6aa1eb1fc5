#pragma once

#include <string>
#include <string_view>

namespace hdsim {

/// Text as it must be written inside an element or a quoted attribute of XML or HTML.
[[nodiscard]] std::string escape_markup(std::string_view text);

/// A number to so many digits with an SI prefix, such as `12.3 nJ`.
[[nodiscard]] std::string with_si_prefix(double value, std::string_view unit, int digits = 3);

}  // namespace hdsim
