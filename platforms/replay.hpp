#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "hdc/learner.hpp"
#include "models/accelerator/registers.hpp"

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

/// Replays whose weighted totals stand for all `epochs`, at least one, in batches of `batch`. If
/// the epochs are short, these are the epochs. Otherwise one is a typical epoch's last samples,
/// which fill and drain the pipeline. The other puts before them about `window` samples: real
/// batches from all epochs, chosen to have the real mean of corrections and changed classes.
/// None is longer than `room`, which must hold an epoch.
[[nodiscard]] std::vector<Replay> plan_replays(std::span<const hdc::EpochLog> epochs,
                                               std::size_t batch, std::size_t window,
                                               std::size_t room);

}  // namespace hdsim::platforms
