#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "hdc/learner.hpp"
#include "models/common/config.hpp"

/// The cost of retraining depends on which samples are corrected, and that on all that was learned
/// before. So a window cannot simply start in the middle. It dictates to the platform the
/// corrections that direct training made.
namespace hdsim::platforms {

/// One command's worth of samples, in the order in which they are visited.
struct Replay {
  std::vector<models::Trailer> verdicts;
  double weight = 1;  ///< How many times its totals count.
};

[[nodiscard]] std::vector<models::Trailer> verdicts_of(const hdc::EpochLog& epoch);

/// Replays, none longer than an epoch, whose weighted totals stand for all `epochs` in batches of
/// `batch`. If there is little to save, they are the epochs. Otherwise they hold about `window`
/// samples: real batches from all epochs, chosen to have the real mean of corrections and refreshed
/// classes. Each ends with a typical epoch's last samples, which drain the pipeline.
[[nodiscard]] std::vector<Replay> plan_replays(std::span<const hdc::EpochLog> epochs,
                                               std::size_t batch, std::size_t window);

}  // namespace hdsim::platforms
