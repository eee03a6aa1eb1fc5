#pragma once

#include <string>
#include <vector>

#include "energy/prices.hpp"
#include "platforms/design.hpp"
#include "platforms/results.hpp"

namespace hdsim::platforms {

/// A counted action or, if static, a power drawn throughout the phase.
struct EnergyItem {
  std::string module;
  std::string action;
  bool is_static = false;
  energy::Site site = energy::Site::Chip;
  double count = 0;  ///< If static, seconds.
  double price = 0;  ///< Joules each; if static, watts.

  [[nodiscard]] double energy_j() const { return count * price; }
};

/// The energy of a whole phase.
struct PhaseEnergy {
  std::vector<EnergyItem> items;
  double dynamic_j = 0;
  double static_j = 0;
  double on_chip_j = 0;  ///< Dynamic and static, without the DDR and its interface.
  double memory_j = 0;   ///< The dynamic energy of the associative memory.

  [[nodiscard]] double total_j() const { return dynamic_j + static_j; }
};

[[nodiscard]] PhaseEnergy price(const Design& design, const PhaseResult& phase);

/// The share of the associative memory's read energy that the design saves in inference, against
/// the same memory unprotected and at nominal voltage.
[[nodiscard]] double memory_saving(const Design& design);

}  // namespace hdsim::platforms
