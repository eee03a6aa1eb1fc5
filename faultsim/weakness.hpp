#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "faultsim/fault_config.hpp"
#include "faultsim/floorplan.hpp"

namespace hdsim::faultsim {

/// The hazard h at which a cell fails with probability `rate` = 1 - exp(-h). Hazards of independent
/// causes add, and a weak bank multiplies them.
[[nodiscard]] double hazard_of(double rate);

/// The failure rates of stored ones and zeros.
struct Rates {
  double one = 0;
  double zero = 0;
};

/// The rates of transient or of permanent faults; 0 if `faults` does not list that kind.
[[nodiscard]] Rates rates_of(const FaultConfig& faults, FaultKind kind);

/// A run of one or more equally weak places. It starts where the one before it ends.
struct Region {
  Place end = 0;
  double weakness = 1;
};

/// How failures are spread over a chip. With clustering, each bank multiplies its hazard by a gamma
/// variate of mean 1, as in the negative-binomial model of defects.
class Weakness {
 public:
  /// The same everywhere.
  explicit Weakness(const Layout& layout);
  Weakness(const Layout& layout, const Banks& banks, double clustering, std::uint64_t seed);

  [[nodiscard]] bool even() const { return variance_ == 0; }
  [[nodiscard]] std::vector<Region> regions(std::uint64_t trial) const;
  /// The stored bit at a place of the regions, if any. Even ones have the bits in their own order.
  [[nodiscard]] std::optional<Cell> cell_at(Place place) const {
    return floorplan_ ? floorplan_->cell_at(place) : place;
  }

  /// The hazard at a weakness of 1 that makes `rate` the mean over all chips, and its inverse.
  [[nodiscard]] double hazard(double rate) const;
  [[nodiscard]] double rate(double hazard) const;

 private:
  Cell cells_;
  std::optional<Floorplan> floorplan_;  // Unless it is even.
  double variance_ = 0;
  std::uint64_t seed_ = 0;
};

}  // namespace hdsim::faultsim
