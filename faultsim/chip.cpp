#include "faultsim/chip.hpp"

#include <algorithm>

#include "core/random.hpp"
#include "faultsim/portable_math.hpp"

namespace hdsim::faultsim {

Chip::Chip(const Layout& layout, const FaultConfig& faults, std::uint64_t seed)
    : class_cells_(layout.stored_bits()),
      weakness_(layout, faults, seed),
      rates_(rates_of(faults, FaultKind::Permanent)),
      map_(layout, faults, seed),
      seed_(seed),
      classes_(layout.classes) {}

const std::optional<Defects>& Chip::defects(std::uint64_t trial, std::size_t class_index) {
  if (trial != trial_) {
    trial_ = trial;
    std::fill(classes_.begin(), classes_.end(), std::nullopt);
    if (rates_.one + rates_.zero > 0) {
      Cell first = 0;
      for (const Region& region : weakness_.regions(trial)) {
        draw_permanent(trial, first, region);
        first = region.end;
      }
    }
    for (const auto& [cell, effect] : map_.cells(trial)) {
      if (effect == MapEffect::Flip) {
        fail(cell, true, true);
      } else {
        stick(cell, effect == MapEffect::StuckAtOne);
      }
    }
  }
  return classes_[class_index];
}

// Each cell has an exponential strength and fails once the hazard passes it. Drawing the cells from
// the weakest up visits only those that fail, and a lower voltage just goes on for longer.
void Chip::draw_permanent(std::uint64_t trial, Cell first, const Region& region) {
  const double one_hazard = weakness_.hazard(rates_.one) * region.weakness;
  const double zero_hazard = weakness_.hazard(rates_.zero) * region.weakness;
  const Cell size = region.end - first;
  RandomStream stream(seed_, "permanent faults", {trial, first});
  double strength = 0;
  for (Cell sound = size; sound > 0; --sound) {
    strength -= portable::log(stream.unit()) / static_cast<double>(sound);
    if (strength >= std::max(one_hazard, zero_hazard)) {
      return;
    }
    Cell cell = 0;
    do {
      cell = first + stream.below(size);
    } while (has_failed(cell));
    fail(cell, strength < one_hazard, strength < zero_hazard);
  }
}

bool Chip::has_failed(Cell cell) const {
  const std::optional<Defects>& known = classes_[cell / class_cells_];
  const std::size_t bit = cell % class_cells_;
  return known && (known->as_one.test(bit) || known->as_zero.test(bit));
}

void Chip::fail(Cell cell, bool as_one, bool as_zero) {
  std::optional<Defects>& known = classes_[cell / class_cells_];
  if (!known) {
    known = Defects{BitString(class_cells_), BitString(class_cells_)};
  }
  if (as_one) {
    known->as_one.set(cell % class_cells_);
  }
  if (as_zero) {
    known->as_zero.set(cell % class_cells_);
  }
}

void Chip::stick(Cell cell, bool value) {
  fail(cell, !value, value);
  std::optional<BitString>& stuck = classes_[cell / class_cells_]->stuck;
  if (!stuck) {
    stuck.emplace(class_cells_);
  }
  stuck->set(cell % class_cells_);
}

}  // namespace hdsim::faultsim
