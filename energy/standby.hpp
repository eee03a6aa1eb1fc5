#pragma once

#include <span>

#include "core/action.hpp"
#include "energy/technology.hpp"

namespace hdsim::energy {

/// What hardware costs when it does no work.
struct Standby {
  double awake_w = 0;  ///< Its leakage.
  double asleep_w = 0;
  double wake_j = 0;  ///< Of waking once.
};

/// That of a chip made of `parts`; on an FPGA, that of the whole device, which cannot sleep.
[[nodiscard]] Standby standby(const Technology& technology, const Voltages& voltages,
                              std::span<const Part> parts);

}  // namespace hdsim::energy
