#pragma once

#include <array>
#include <optional>
#include <string>

#include "core/named.hpp"

namespace hdsim {

/// The grounds for a constant's value.
enum class Basis { Unstated, Source, Assumed, Calibrated };

constexpr auto names(Basis) {
  return in_order<Basis>("unstated", "source", "assumed", "calibrated");
}

struct Provenance {
  Basis basis = Basis::Unstated;
  std::string note;  ///< The source, the reason for the assumption or the method of the fit.
  std::optional<std::array<double, 2>> range;  ///< The lowest and the highest plausible value.
};

}  // namespace hdsim
