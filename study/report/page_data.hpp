#pragma once

#include <iosfwd>

#include <nlohmann/json_fwd.hpp>

#include "study/report/page.hpp"

namespace hdsim::study::report {

/// A table as the page's scripts read it.
[[nodiscard]] nlohmann::json table_data(const Table& table);

/// Writes a page that also explores a study. `assets/study.js` reads `study`.
void write_page(std::ostream& stream, const Page& page, nlohmann::json study);

}  // namespace hdsim::study::report
