#pragma once

#include <array>
#include <optional>
#include <string>

#include "core/named.hpp"

namespace hdsim::study {

/// The grounds for a constant's value.
enum class Basis { Unstated, Source, Assumed, Calibrated };

constexpr auto names(Basis) {
  return std::to_array<Named<Basis>>({{Basis::Unstated, "unstated"},
                                      {Basis::Source, "source"},
                                      {Basis::Assumed, "assumed"},
                                      {Basis::Calibrated, "calibrated"}});
}

struct Provenance {
  Basis basis = Basis::Unstated;
  std::string note;  ///< The source, the reason for the assumption or the method of the fit.
  std::optional<std::array<double, 2>> range;  ///< The lowest and the highest plausible value.
};

}  // namespace hdsim::study
