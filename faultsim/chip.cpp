#include "faultsim/chip.hpp"

#include <algorithm>
#include <stdexcept>

#include "core/random.hpp"
#include "faultsim/defects.hpp"
#include "faultsim/portable_math.hpp"
#include "faultsim/row_kernels.hpp"
#include "faultsim/upsets.hpp"

namespace hdsim::faultsim {
namespace {

/// The cells of a class at these bit `positions`, but for the top `safe_bits` of each word.
std::optional<BitString> cells_at(const Layout& layout, const std::vector<int>& positions,
                                  unsigned safe_bits) {
  if (positions.empty() && safe_bits == 0) {
    return std::nullopt;
  }
  std::uint64_t word = positions.empty() ? low_bits(layout.word_bits) : 0;
  for (const int position : positions) {
    if (position < 0 || position >= static_cast<int>(layout.word_bits)) {
      throw std::invalid_argument("a bit position lies outside the word");
    }
    word |= std::uint64_t{1} << position;
  }
  word &= low_bits(layout.word_bits) >> safe_bits;

  BitString cells(layout.stored_bits());
  for (std::size_t dimension = 0; dimension < layout.dimensions; ++dimension) {
    cells.set_field(dimension * layout.word_bits, layout.word_bits, word);
  }
  cells.fill(layout.data_bits(), layout.check_bits(), positions.empty());
  return cells;
}

}  // namespace

Chip::Chip(const Layout& layout, const Banks& banks, const FaultConfig& faults, std::uint64_t seed)
    : class_cells_(layout.stored_bits()),
      faults_(faults),
      seed_(seed),
      floorplan_(layout, banks),
      weakness_(layout, banks, faults.clustering, seed),
      rates_(rates_of(faults, FaultKind::Permanent)),
      map_(layout, faults, seed, banks.site),
      may_stick_(faults.has(FaultKind::Map) || faults.has(FaultKind::Defect) ||
                 faults.has(FaultKind::Upset)),
      studied_(cells_at(layout, faults.bit_positions, 0)),
      exposed_(cells_at(layout, faults.bit_positions, layout.safe_word_bits)),
      classes_(layout.classes) {}

double Chip::expected_upsets() const {
  return faults_.has(FaultKind::Upset)
             ? upset_share(floorplan_, faults_.upset) *
                   static_cast<double>(studied_ ? count_ones(*studied_) : class_cells_)
             : 0;
}

void Chip::draw(std::uint64_t trial) {
  trial_ = trial;
  std::fill(classes_.begin(), classes_.end(), std::nullopt);
  if (rates_.one + rates_.zero > 0) {
    Place first = 0;
    for (const Region& region : weakness_.regions(trial)) {
      draw_permanent(trial, first, region);
      first = region.end;
    }
  }
  add(map_.cells(trial));
  if (faults_.has(FaultKind::Defect)) {
    add(draw_defects(floorplan_, faults_.defect, {seed_, "defects", {trial}}));
  }
  if (faults_.has(FaultKind::Upset)) {
    add(draw_upsets(floorplan_, faults_.upset, {seed_, "upsets", {trial}}));
  }
}

// Each cell has an exponential strength and fails once the hazard passes it. Drawing the cells from
// the weakest up visits only those that fail, and a lower voltage just goes on for longer.
void Chip::draw_permanent(std::uint64_t trial, Place first, const Region& region) {
  const double one_hazard = weakness_.hazard(rates_.one) * region.weakness;
  const double zero_hazard = weakness_.hazard(rates_.zero) * region.weakness;
  const Place size = region.end - first;
  RandomStream stream(seed_, "permanent faults", {trial, first});
  BitString drawn;
  double strength = 0;
  for (Place sound = size; sound > 0; --sound) {
    strength -= portable::log(stream.unit()) / static_cast<double>(sound);
    if (strength >= std::max(one_hazard, zero_hazard)) {
      return;
    }
    if (sound == size) {
      drawn = BitString(size);
    }
    Place place = 0;
    do {
      place = stream.below(size);
    } while (drawn.test(place));
    drawn.set(place);
    const std::optional<Cell> cell = weakness_.cell_at(first + place);
    if (cell && (!exposed_ || exposed_->test(*cell % class_cells_))) {
      fail(*cell, strength < one_hazard, strength < zero_hazard);
    }
  }
}

void Chip::add(const std::vector<MappedCell>& cells) {
  for (const auto& [cell, effect, follows_supply] : cells) {
    const std::optional<BitString>& open = follows_supply ? exposed_ : studied_;
    if (open && !open->test(cell % class_cells_)) {
      continue;
    }
    std::optional<BitString>& stuck =
        fail(cell, effect != MapEffect::StuckAtOne, effect != MapEffect::StuckAtZero).stuck;
    if (effect != MapEffect::Flip) {
      (stuck ? *stuck : stuck.emplace(class_cells_)).set(cell % class_cells_);
    }
  }
}

LastingFaults& Chip::fail(Cell cell, bool as_one, bool as_zero) {
  std::optional<LastingFaults>& known = classes_[cell / class_cells_];
  if (!known) {
    known = LastingFaults{BitString(class_cells_), BitString(class_cells_)};
  }
  if (as_one) {
    known->as_one.set(cell % class_cells_);
  }
  if (as_zero) {
    known->as_zero.set(cell % class_cells_);
  }
  return *known;
}

}  // namespace hdsim::faultsim
