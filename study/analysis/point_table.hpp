#pragma once

#include "study/results/results.hpp"
#include "study/results/table.hpp"

namespace hdsim::study {

/// `results.csv`: a row for each of `Results::points`.
[[nodiscard]] Table point_table(const Results& results);

}  // namespace hdsim::study
