#include "faultsim/defects.hpp"

#include <array>
#include <unordered_set>

namespace hdsim::faultsim {
namespace {

/// The places of one defect.
struct Footprint {
  std::uint64_t length = 1;
  std::uint64_t stride = 1;

  /// Footprints tile the banks: `stride` of them lie side by side in each stretch of places.
  [[nodiscard]] Place first(std::uint64_t index) const {
    return index / stride * stride * length + index % stride;
  }
};

}  // namespace

std::vector<MappedCell> draw_defects(const Floorplan& floorplan, const DefectConfig& defect,
                                     RandomStream stream) {
  // In the order of `DefectShape` and of `DefectEffect`.
  const std::array footprints{Footprint{}, Footprint{floorplan.row_bits()},
                              Footprint{floorplan.bank_rows(), floorplan.row_bits()}};
  constexpr std::array effects{MapEffect::StuckAtZero, MapEffect::StuckAtOne, MapEffect::Upset};
  const Footprint footprint = footprints.at(static_cast<std::size_t>(defect.shape));
  const MapEffect effect = effects.at(static_cast<std::size_t>(defect.effect));

  const std::uint64_t choices = floorplan.places() / footprint.length;
  std::unordered_set<std::uint64_t> tried;
  std::vector<MappedCell> cells;
  for (std::uint64_t placed = 0; placed < defect.count && tried.size() < choices;) {
    const std::uint64_t choice = stream.below(choices);
    if (!tried.insert(choice).second) {
      continue;
    }
    const std::size_t before = cells.size();
    for (std::uint64_t step = 0; step < footprint.length; ++step) {
      if (const auto cell = floorplan.cell_at(footprint.first(choice) + step * footprint.stride)) {
        cells.push_back({*cell, effect, false});
      }
    }
    placed += cells.size() > before ? 1U : 0U;
  }
  return cells;
}

}  // namespace hdsim::faultsim
