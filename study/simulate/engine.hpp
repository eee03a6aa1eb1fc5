#pragma once

#include <memory>

#include "study/simulate/campaign.hpp"

namespace hdsim::study {

/// A way to simulate a point. All engines give the same predictions.
struct Engine {
  /// Whether its trials pass through the platform, and so are slow and depend on the hardware.
  bool simulates_trials;
  platforms::RunOptions options;
  /// Points can share a campaign if they differ only in their protection, and no trial is
  /// simulated. The number of threads changes no result.
  std::unique_ptr<Campaign> (*campaign)(const Subject&, std::span<const Point>,
                                        std::size_t threads);
};

[[nodiscard]] const Engine& engine_of(const Point& point);

}  // namespace hdsim::study
