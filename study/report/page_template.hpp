#pragma once

#include <string_view>

namespace hdsim::study::report {

/// `assets/page.html` with its style and scripts inside it. The build writes the definition.
[[nodiscard]] std::string_view page_template();

}  // namespace hdsim::study::report
