#include "faultsim/fault_map.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <stdexcept>
#include <unordered_set>

#include <fmt/format.h>

#include "core/random.hpp"
#include "faultsim/error_curve.hpp"

namespace hdsim::faultsim {
namespace {

std::vector<MappedCell> without_twins(const std::vector<MappedCell>& failing,
                                      std::uint32_t row_bits) {
  const Cell half_row = row_bits / 2;
  std::vector<MappedCell> kept;
  std::ranges::copy_if(
      failing, std::back_inserter(kept),
      [&](Cell cell) {
        return half_row == 0 || cell % row_bits < half_row ||
               !std::ranges::binary_search(failing, cell - half_row, {}, &MappedCell::cell);
      },
      &MappedCell::cell);
  return kept;
}

/// None for a check bit that this protection does not store.
std::optional<Cell> cell_of(const Layout& layout, const NamedFault& fault) {
  if (fault.class_index >= layout.classes || fault.dimension >= layout.dimensions ||
      (!fault.is_check_bit && fault.bit >= layout.word_bits)) {
    throw std::invalid_argument(fmt::format(
        "line {} of the fault map names a cell outside the site {}, which has {} by {} words of {} "
        "bits",
        fault.line, name_of(fault.site), layout.classes, layout.dimensions, layout.word_bits));
  }
  const Cell first = layout.first_cell(fault.class_index) + fault.bit;
  if (!fault.is_check_bit) {
    return first + Cell{fault.dimension} * layout.word_bits;
  }
  if (fault.bit >= layout.code_check_bits) {
    return std::nullopt;
  }
  return first + layout.data_bits() + fault.dimension / layout.code_words * layout.code_check_bits;
}

}  // namespace

NamedFault name_cell(const Layout& layout, Site site, Cell cell) {
  const std::size_t own = cell % layout.stored_bits();
  const bool is_check = own >= layout.data_bits();
  const std::size_t offset = is_check ? own - layout.data_bits() : own;
  const std::size_t width = is_check ? layout.code_check_bits : layout.word_bits;
  return {site, static_cast<std::uint32_t>(cell / layout.stored_bits()),
          static_cast<std::uint32_t>(offset / width * (is_check ? layout.code_words : 1)),
          static_cast<std::uint32_t>(offset % width), is_check};
}

FaultMap::FaultMap(const Layout& layout, const FaultConfig& faults, std::uint64_t seed, Site site)
    : model_cells_(layout.cells()),
      bank_cells_(faults.bank.bits()),
      shuffle_banks_(faults.map.shuffle_banks),
      seed_(seed) {
  if (!faults.has(FaultKind::Map)) {
    return;
  }
  if (!faults.map.faults && !faults.map.named) {
    throw std::invalid_argument("mapped faults need a map");
  }
  if (faults.map.faults) {
    add_measured(faults);
  }
  if (faults.map.named) {
    add_named(layout, faults, site);
  }
}

// In both lists, a cell that has several voltages fails as it does at the nearest.
void FaultMap::add_measured(const FaultConfig& faults) {
  std::map<Cell, const MappedFault*> nearest;
  for (const MappedFault& fault : *faults.map.faults) {
    if (fault.row >= faults.bank.rows || fault.bit >= faults.bank.row_bits) {
      throw std::invalid_argument("a mapped fault lies outside its bank");
    }
    measured_banks_ = std::max(measured_banks_, std::uint64_t{fault.bank} + 1);
    if (at_least(fault.voltage_v, faults.voltage_v)) {
      const MappedFault*& known =
          nearest[fault.bank * bank_cells_ + Cell{fault.row} * faults.bank.row_bits + fault.bit];
      known = known == nullptr || fault.voltage_v < known->voltage_v ? &fault : known;
    }
  }
  for (const auto& [cell, fault] : nearest) {
    failing_.push_back({cell, fault->effect.value_or(faults.map.effect)});
  }
  if (faults.map.unpair) {
    failing_ = without_twins(failing_, faults.bank.row_bits);
  }
}

void FaultMap::add_named(const Layout& layout, const FaultConfig& faults, Site site) {
  const auto top_v = [](const NamedFault& fault) { return fault.voltage_v.value_or(HUGE_VAL); };
  std::map<Cell, const NamedFault*> nearest;
  for (const NamedFault& fault : *faults.map.named) {
    const std::optional<Cell> cell = fault.site == site ? cell_of(layout, fault) : std::nullopt;
    if (cell && at_least(top_v(fault), faults.voltage_v)) {
      const NamedFault*& known = nearest[*cell];
      known = known == nullptr || top_v(fault) < top_v(*known) ? &fault : known;
    }
  }
  for (const auto& [cell, fault] : nearest) {
    const MapEffect effect = fault->effect.value_or(faults.map.effect);
    named_.push_back({cell, effect, effect == MapEffect::Flip || fault->voltage_v.has_value()});
  }
}

std::vector<MappedCell> FaultMap::cells(std::uint64_t trial) const {
  std::vector<MappedCell> result = named_;
  if (failing_.empty()) {
    return result;
  }
  Cell model_first = 0;
  for (const std::uint64_t bank : placement(trial)) {
    const Cell first = bank * bank_cells_;
    const Cell end = first + std::min(bank_cells_, model_cells_ - model_first);
    for (auto fault = std::ranges::lower_bound(failing_, first, {}, &MappedCell::cell);
         fault != failing_.end() && fault->cell < end; ++fault) {
      result.push_back({fault->cell - first + model_first, fault->effect});
    }
    model_first += bank_cells_;
  }
  return result;
}

std::vector<std::uint64_t> FaultMap::placement(std::uint64_t trial) const {
  std::vector<std::uint64_t> banks(ceil_div(model_cells_, bank_cells_));
  if (!shuffle_banks_) {
    std::iota(banks.begin(), banks.end(), 0);
    return banks;
  }
  const std::uint64_t choices = std::max<std::uint64_t>(measured_banks_, banks.size());
  RandomStream stream(seed_, "bank placement", {trial});
  std::unordered_set<std::uint64_t> taken;
  for (std::uint64_t& bank : banks) {
    do {
      bank = stream.below(choices);
    } while (!taken.insert(bank).second);
  }
  return banks;
}

}  // namespace hdsim::faultsim
