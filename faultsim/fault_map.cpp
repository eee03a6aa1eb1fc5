#include "faultsim/fault_map.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <stdexcept>
#include <unordered_set>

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

}  // namespace

FaultMap::FaultMap(const Layout& layout, const FaultConfig& faults, std::uint64_t seed)
    : model_cells_(layout.cells()),
      bank_cells_(faults.bank.bits()),
      shuffle_banks_(faults.map.shuffle_banks),
      seed_(seed) {
  if (!faults.has(FaultKind::Map)) {
    return;
  }
  if (!faults.map.faults) {
    throw std::invalid_argument("mapped faults need a map");
  }
  // A cell that is listed at several voltages fails as it does at the nearest.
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

std::vector<MappedCell> FaultMap::cells(std::uint64_t trial) const {
  std::vector<MappedCell> result;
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
