#pragma once

#include <string>
#include <vector>

#include "platforms/design.hpp"
#include "platforms/results.hpp"

namespace hdsim::platforms {

/// One module's share of the chip.
struct BlockBudget {
  std::string module;
  double area_m2 = 0;
  double leakage_w = 0;        ///< While awake.
  double sleep_leakage_w = 0;  ///< 0 if the chip never sleeps.
  // Means over a phase.
  double static_w = 0;
  double dynamic_w = 0;

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 sees the 0 that the compiler writes.
  auto operator<=>(const BlockBudget&) const = default;
};

/// Where the chip's area and its power in a phase go, by the modules' names. What belongs to no
/// module stands under `chip`.
[[nodiscard]] std::vector<BlockBudget> budget(const Design& design, const PhaseResult& phase);

}  // namespace hdsim::platforms
