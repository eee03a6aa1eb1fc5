#pragma once

#include <cstdint>

#include <systemc>

#include "faultsim/outcome.hpp"

namespace hdsim::models {

/// The flipped bits of a burst in which the guard noticed some.
struct FlipReport {
  faultsim::FlipCounts flips;
  sc_core::sc_time time;    ///< When the burst has left the guard.
  std::uint64_t query = 0;  ///< The number of the read that it was part of.
};

}  // namespace hdsim::models
