#include "faultsim/coverage.hpp"

#include <vector>

#include "faultsim/lane_stream.hpp"

namespace hdsim::faultsim {

void draw_coverage(const Layout& layout, double share, std::uint64_t seed, std::uint64_t trial,
                   std::span<BitString> watched) {
  const auto stream = [&](std::uint64_t index) {
    return LaneStream(RandomStream(seed, "Razor coverage", {trial, 0, index}));
  };
  const auto steps = static_cast<unsigned>(share * LaneStream::mask_steps);
  for (std::size_t index = 0; index < watched.size(); ++index) {
    watched[index].clear();
    if (steps > 0) {
      stream(1 + index).fill(watched[index].lines(), steps);
      watched[index].trim();
    }
  }
  const double masked = static_cast<double>(steps) / LaneStream::mask_steps;
  if (const double hazard = hazard_of((share - masked) / (1 - masked)); hazard > 0) {
    std::vector<Cell> cells;
    cells.resize(stream(0).pick(Weakness(layout).regions(trial), hazard, cells));
    for (const Cell cell : cells) {
      watched[cell / layout.stored_bits()].set(cell % layout.stored_bits());
    }
  }
}

}  // namespace hdsim::faultsim
