#pragma once

#include <cstdint>

#include "hdc/config.hpp"
#include "platforms/design.hpp"

namespace hdsim::platforms {

/// Half of what 64 bits of picoseconds hold: 104 days.
inline constexpr double longest_run_s = 9e6;

/// The work of a design's two simulations, which is known before any encoder is drawn.
struct RunSize {
  hdc::EncoderConfig encoder;  ///< Read only if there are `features`.
  std::uint64_t features = 0;
  std::uint64_t samples = 0;  ///< To train on.
  std::uint64_t epochs = 0;
  std::uint64_t queries = 0;
  std::uint64_t trials = 1;  ///< The passes over the queries that go through the sockets.
};

/// A coarse upper bound of the simulated time of the longer of the two, as if no stages overlapped.
/// It only serves to refuse a run that SystemC could not count. `design` needs no encoder.
[[nodiscard]] double duration_bound_s(const Design& design, const RunSize& size);

}  // namespace hdsim::platforms
