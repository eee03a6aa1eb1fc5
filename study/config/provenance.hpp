#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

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

/// The `recorded` section of a resolved study.
struct Record {
  std::string hdsim_version;
  std::vector<std::string> data_sha256;
  std::map<std::string, std::string> map_sha256;  ///< Of each fault map, by its path.
};

}  // namespace hdsim::study
