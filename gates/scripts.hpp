#pragma once

#include "rtl/sources.hpp"

namespace hdsim::gates {

/// The folder gates/scripts/ as it was compiled in.
[[nodiscard]] rtl::Files shipped_scripts();

}  // namespace hdsim::gates
