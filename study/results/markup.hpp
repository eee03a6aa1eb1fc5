#pragma once

#include <string>
#include <string_view>

namespace hdsim::study {

/// Text as it must be written inside an element or a quoted attribute of XML or HTML.
[[nodiscard]] std::string escape_markup(std::string_view text);

}  // namespace hdsim::study
