#include "faultsim/fault_map.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <unordered_set>

#include "core/random.hpp"
#include "faultsim/error_curve.hpp"

namespace hdsim::faultsim {
namespace {

std::vector<Cell> without_twins(const std::vector<Cell>& failing, std::uint32_t row_bits) {
  const Cell half_row = row_bits / 2;
  std::vector<Cell> kept;
  std::copy_if(failing.begin(), failing.end(), std::back_inserter(kept), [&](Cell cell) {
    return half_row == 0 || cell % row_bits < half_row ||
           !std::binary_search(failing.begin(), failing.end(), cell - half_row);
  });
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
  for (const MappedFault& fault : *faults.map.faults) {
    if (fault.row >= faults.bank.rows || fault.bit >= faults.bank.row_bits) {
      throw std::invalid_argument("a mapped fault lies outside its bank");
    }
    measured_banks_ = std::max(measured_banks_, std::uint64_t{fault.bank} + 1);
    if (at_least(fault.voltage_v, faults.voltage_v)) {
      failing_.push_back(fault.bank * bank_cells_ + Cell{fault.row} * faults.bank.row_bits +
                         fault.bit);
    }
  }
  std::sort(failing_.begin(), failing_.end());
  failing_.erase(std::unique(failing_.begin(), failing_.end()), failing_.end());
  if (faults.map.unpair) {
    failing_ = without_twins(failing_, faults.bank.row_bits);
  }
}

std::vector<Cell> FaultMap::cells(std::uint64_t trial) const {
  std::vector<Cell> result;
  if (failing_.empty()) {
    return result;
  }
  Cell model_first = 0;
  for (const std::uint64_t bank : placement(trial)) {
    const Cell first = bank * bank_cells_;
    const Cell end = first + std::min(bank_cells_, model_cells_ - model_first);
    for (auto cell = std::lower_bound(failing_.begin(), failing_.end(), first);
         cell != failing_.end() && *cell < end; ++cell) {
      result.push_back(*cell - first + model_first);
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
