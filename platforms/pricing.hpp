#pragma once

#include "energy/bill.hpp"
#include "platforms/design.hpp"
#include "platforms/results.hpp"

namespace hdsim::platforms {

/// The energy of a whole phase.
using PhaseEnergy = energy::Bill;

[[nodiscard]] PhaseEnergy price(const Design& design, const PhaseResult& phase);

/// The share of the associative memory's read energy that the design saves in inference, against
/// the same memory unprotected and at nominal voltage.
[[nodiscard]] double memory_saving(const Design& design);

}  // namespace hdsim::platforms
