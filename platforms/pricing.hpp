#pragma once

#include "energy/bill.hpp"
#include "platforms/design.hpp"
#include "platforms/results.hpp"

namespace hdsim::platforms {

/// The energy of a whole phase.
using PhaseEnergy = energy::Bill;

/// The share of the time that scrubs take from a phase; 1 or more if they leave it none.
[[nodiscard]] double scrub_duty(const Design& design, const PhaseResult& phase);

/// How long a phase takes with its scrubs. At an arrival rate they fall into its idle time.
[[nodiscard]] double elapsed_s(const Design& design, const PhaseResult& phase);

/// The sleep that its scrubs leave a phase. Each wakes the chip.
[[nodiscard]] Rest rest_in(const Design& design, const PhaseResult& phase);

/// The actions of the scrubs that fall into a phase, which may be a small part of one.
[[nodiscard]] PhaseEnergy price_scrubs(const Design& design, const PhaseResult& phase);

/// With its scrubs.
[[nodiscard]] PhaseEnergy price(const Design& design, const PhaseResult& phase);

/// The share of the associative memory's read energy that the design saves in inference, against
/// the same memory unprotected and at nominal voltage.
[[nodiscard]] double memory_saving(const Design& design);

}  // namespace hdsim::platforms
