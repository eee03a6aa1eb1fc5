#pragma once

#include <iosfwd>

#include "study/run/folder.hpp"

namespace hdsim::report {

/// Writes `report.html`, whose bytes depend only on the results.
void write_report(std::ostream& stream, const study::Results& results);

/// A results folder that gets the report too.
[[nodiscard]] inline study::ResultsFolder with_report(const std::filesystem::path& folder) {
  return {folder, {{"report.html", write_report}}};
}

}  // namespace hdsim::report
