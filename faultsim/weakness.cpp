#include "faultsim/weakness.hpp"

#include <algorithm>
#include <cmath>

#include "core/random.hpp"
#include "faultsim/error_curve.hpp"
#include "faultsim/portable_math.hpp"

namespace hdsim::faultsim {
namespace {

/// Marsaglia's polar method.
double normal_variate(RandomStream& stream) {
  for (;;) {
    const double x = 2 * stream.unit() - 1;
    const double y = 2 * stream.unit() - 1;
    const double radius2 = x * x + y * y;
    if (radius2 < 1) {
      return x * std::sqrt(-2 * portable::log(radius2) / radius2);
    }
  }
}

/// Marsaglia and Tsang's method for `shape + 1`, brought down to `shape` by a uniform's power.
double gamma_variate(RandomStream& stream, double shape) {
  const double centre = shape + 2.0 / 3;
  for (;;) {
    const double x = normal_variate(stream);
    const double root = 1 + x / std::sqrt(9 * centre);
    const double cube = root * root * root;
    if (cube > 0 &&
        portable::log(stream.unit()) < x * x / 2 + centre * (1 - cube + portable::log(cube))) {
      return centre * cube * portable::exp(portable::log(stream.unit()) / shape);
    }
  }
}

}  // namespace

double hazard_of(double rate) {
  constexpr double certain = 40;  // exp(-40) is lost in the rounding of 1.
  return rate < 1 ? -portable::log1p(-rate) : certain;
}

Rates rates_of(const FaultConfig& faults, FaultKind kind) {
  if (!faults.has(kind)) {
    return {};
  }
  const double scale = kind == FaultKind::Transient ? faults.transient_scale : 1;
  const double mean = std::min(faults.ber * scale, max_ber);
  return {.one = 2 * faults.one_to_zero_share * mean,
          .zero = 2 * (1 - faults.one_to_zero_share) * mean};
}

Weakness::Weakness(const Layout& layout) : cells_(layout.cells()) {}

Weakness::Weakness(const Layout& layout, const Banks& banks, double clustering, std::uint64_t seed)
    : cells_(layout.cells()), variance_(clustering), seed_(seed) {
  if (!even()) {
    floorplan_.emplace(layout, banks);
  }
}

std::vector<Region> Weakness::regions(std::uint64_t trial) const {
  if (!floorplan_) {
    return {{.end = cells_}};
  }
  RandomStream stream(seed_, "bank weakness", {trial});
  std::vector<Region> banks;
  for (std::uint64_t bank = 0; bank < floorplan_->banks(); ++bank) {
    banks.push_back({.end = (bank + 1) * floorplan_->bank_bits(),
                     .weakness = gamma_variate(stream, 1 / variance_) * variance_});
  }
  return banks;
}

// Averaged over the gamma distribution, a cell survives with (1 + variance * h)^(-1 / variance).
double Weakness::hazard(double rate) const {
  return even() ? hazard_of(rate) : portable::expm1(variance_ * hazard_of(rate)) / variance_;
}

double Weakness::rate(double hazard) const {
  return -portable::expm1(even() ? -hazard : -portable::log1p(variance_ * hazard) / variance_);
}

}  // namespace hdsim::faultsim
