#pragma once

#include <vector>

#include "report/page.hpp"
#include "reproduce/finding.hpp"

namespace hdsim::reproduce {

/// A figure as simulated, with the paper's values over it. Panels that lack their data are left
/// out.
[[nodiscard]] report::Section draw_figure(const Figure& figure,
                                          const std::vector<Finding>& findings,
                                          const Observations& observations);

}  // namespace hdsim::reproduce
