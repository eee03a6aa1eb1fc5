#pragma once

#include <iosfwd>

#include "study/results/results.hpp"

namespace hdsim::study::report {

/// Writes `report.html`, whose bytes depend only on the results.
void write_report(std::ostream& stream, const Results& results);

}  // namespace hdsim::study::report
