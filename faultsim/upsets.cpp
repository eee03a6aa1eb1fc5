#include "faultsim/upsets.hpp"

#include <algorithm>

#include "faultsim/bit_string.hpp"
#include "faultsim/portable_math.hpp"

namespace hdsim::faultsim {
namespace {

std::uint64_t strike_width(const Floorplan& floorplan, const UpsetConfig& upset) {
  return std::clamp<std::uint64_t>(upset.bits, 1, floorplan.row_bits());
}

}  // namespace

std::vector<MappedCell> draw_upsets(const Floorplan& floorplan, const UpsetConfig& upset,
                                    RandomStream stream) {
  // After so many strikes a cell is wrong half the time, to a part in ten million.
  constexpr double scrambling_strikes = 8;
  const double strikes_a_place =
      std::min(upset.strikes_a_bit() * stream.unit(), scrambling_strikes);
  const std::uint64_t width = strike_width(floorplan, upset);
  const std::uint64_t row_bits = floorplan.row_bits();

  // Time is counted in mean gaps between strikes.
  double time_left = strikes_a_place * static_cast<double>(floorplan.places());
  BitString inverted;
  while ((time_left += portable::log(stream.unit())) > 0) {
    if (inverted.size() == 0) {
      inverted = BitString(floorplan.places());
    }
    const Place row = stream.below(floorplan.places() / row_bits) * row_bits;
    const Place first = row + stream.below(row_bits - width + 1);
    for (Place place = first; place < first + width; ++place) {
      inverted.flip_if(place, true);
    }
  }

  std::vector<MappedCell> cells;
  inverted.for_each_set([&](Place place) {
    if (const std::optional<Cell> cell = floorplan.cell_at(place)) {
      cells.push_back({*cell, MapEffect::Upset, false});
    }
  });
  return cells;
}

// A cell that expects h hits is wrong with (1 - exp(-2h)) / 2. This is its mean over the period.
double upset_share(const Floorplan& floorplan, const UpsetConfig& upset) {
  const double x = 2 * upset.strikes_a_bit() * static_cast<double>(strike_width(floorplan, upset));
  constexpr double cancels_below = 1e-6;
  return x < cancels_below ? x / 4 : (1 + portable::expm1(-x) / x) / 2;
}

}  // namespace hdsim::faultsim
