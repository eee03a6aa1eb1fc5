#include "faultsim/fault_source.hpp"

#include <algorithm>
#include <functional>
#include <stdexcept>

#include "core/random.hpp"
#include "faultsim/row_kernels.hpp"

namespace hdsim::faultsim {
namespace {

std::uint64_t seed_of(Site site, std::uint64_t seed) {
  return site == Site::Classes ? seed : RandomStream(seed, name_of(site)).next();
}

FaultConfig faults_of(Site site, FaultConfig faults) {
  if (site != Site::Classes) {
    faults.bit_positions.clear();
  }
  if (site == Site::Query) {
    std::erase(faults.kinds, FaultKind::Upset);  // Each query overwrites what has gathered.
  }
  return faults;
}

}  // namespace

FaultSource::FaultSource(const Layout& layout, const FaultConfig& faults, std::uint64_t seed,
                         const Banks& banks)
    : layout_(layout),
      site_(banks.site),
      class_cells_(layout.stored_bits()),
      chip_(layout, banks, faults_of(site_, faults), seed_of(site_, seed)),
      flipped_(class_cells_),
      layer_flips_(class_cells_),
      bits_(class_cells_) {
  const Weakness& weakness = chip_.weakness();
  seed = seed_of(site_, seed);
  const Rates transient = rates_of(faults, FaultKind::Transient);
  transient_ = transient.one + transient.zero > 0;
  if (transient.one == transient.zero) {
    layers_.push_back({CellSampler(layout, transient.one, weakness, seed, "flips"), std::nullopt});
  } else {
    layers_.push_back({CellSampler(layout, transient.one, weakness, seed, "1 to 0"), true});
    layers_.push_back({CellSampler(layout, transient.zero, weakness, seed, "0 to 1"), false});
  }

  if (!faults.has(FaultKind::Map) && !faults.has(FaultKind::Defect)) {
    const Rates permanent = rates_of(faults, FaultKind::Permanent);
    const auto either = [&](double a, double b) {
      return weakness.rate(weakness.hazard(a) + weakness.hazard(b));
    };
    combined_rates_ = {either(transient.one, permanent.one),
                       either(transient.zero, permanent.zero)};
  }
}

std::span<const std::uint8_t> FaultSource::flips(const ClassRead& read,
                                                 std::span<const std::uint8_t> bits) {
  if (bits.size() != bits_.bytes().size()) {
    throw std::invalid_argument("a read is not one stored class long");
  }
  if (!may_flip(read)) {
    return {};
  }
  bits_.assign(bits);
  return flipped_.bytes().first(count_ones(flips(read, bits_)) == 0 ? 0 : bits.size());
}

bool FaultSource::spares(std::uint64_t trial, std::uint64_t query) {
  return !chip_.may_fail() && sparse() &&
         std::all_of(layers_.begin(), layers_.end(),
                     [&](Layer& layer) { return layer.sampler.gap_cells(trial, query).empty(); });
}

const BitString& FaultSource::flips(const ClassRead& read, const BitString& stored) {
  for (Layer& layer : layers_) {
    const bool first = &layer == &layers_.front();
    BitString& drawn = first ? flipped_ : layer_flips_;
    layer.sampler.draw(read, drawn);
    if (layer.value) {
      const std::uint64_t invert = *layer.value ? 0 : low_bits(64);
      drawn.compute([invert](auto picked, auto held) { return picked & (held ^ invert); }, drawn,
                    stored);
    }
    if (!first) {
      flipped_.compute(std::bit_or{}, flipped_, drawn);
    }
  }
  if (const std::optional<BitString>& exposed = chip_.exposed()) {
    flipped_.compute(std::bit_and{}, flipped_, *exposed);
  }
  if (const std::optional<LastingFaults>& lasting = chip_.faults(read.trial, read.class_index)) {
    add_lasting(*lasting, stored);
  }
  return flipped_;
}

const BitString* FaultSource::stuck(std::uint64_t trial, std::size_t class_index) {
  const std::optional<LastingFaults>& lasting = chip_.faults(trial, class_index);
  return lasting && lasting->stuck ? &*lasting->stuck : nullptr;
}

bool FaultSource::sparse() const {
  return std::all_of(layers_.begin(), layers_.end(),
                     [](const Layer& layer) { return layer.sampler.sparse(); });
}

std::span<const Cell> FaultSource::transient_cells(std::uint64_t trial, std::uint64_t query,
                                                   std::span<const BitString> memory) {
  const std::optional<BitString>& exposed = chip_.exposed();
  if (layers_.size() == 1 && !exposed) {
    return layers_.front().sampler.gap_cells(trial, query);
  }
  cells_.clear();
  for (Layer& layer : layers_) {
    const auto earlier = static_cast<std::ptrdiff_t>(cells_.size());
    for (const Cell cell : layer.sampler.gap_cells(trial, query)) {
      const std::size_t bit = cell % class_cells_;
      if ((!exposed || exposed->test(bit)) &&
          (!layer.value || memory[cell / class_cells_].test(bit) == *layer.value)) {
        cells_.push_back(cell);
      }
    }
    std::inplace_merge(cells_.begin(), cells_.begin() + earlier, cells_.end());
  }
  return cells_;
}

std::vector<Cell> FaultSource::lasting_cells(std::uint64_t trial,
                                             std::span<const BitString> memory) {
  std::vector<Cell> cells;
  for (std::size_t index = 0; index < memory.size(); ++index) {
    if (const std::optional<LastingFaults>& lasting = chip_.faults(trial, index)) {
      flipped_.clear();
      add_lasting(*lasting, memory[index]);
      flipped_.for_each_set([&](std::size_t bit) { cells.push_back(index * class_cells_ + bit); });
    }
  }
  return cells;
}

std::vector<NamedFault> FaultSource::lasting_faults(std::uint64_t trial,
                                                    std::span<const BitString> memory) {
  std::vector<NamedFault> faults;
  for (std::size_t index = 0; index < memory.size(); ++index) {
    const std::optional<LastingFaults>& lasting = chip_.faults(trial, index);
    if (!lasting) {
      continue;
    }
    flipped_.compute(std::bit_or{}, lasting->as_one, lasting->as_zero);
    flipped_.for_each_set([&](std::size_t bit) {
      const bool as_one = lasting->as_one.test(bit);
      const bool as_zero = lasting->as_zero.test(bit);
      // Without a guard, a cell that fails only one way cannot be told from a stuck one.
      const bool is_stuck = (lasting->stuck && lasting->stuck->test(bit)) ||
                            (site_ != Site::Classes && as_one != as_zero);
      if (is_stuck || as_one == as_zero || as_one == memory[index].test(bit)) {
        faults.push_back(name_cell(layout_, site_, index * class_cells_ + bit));
        faults.back().effect = !is_stuck           ? MapEffect::Flip
                               : as_one == as_zero ? MapEffect::Upset
                               : as_one            ? MapEffect::StuckAtZero
                                                   : MapEffect::StuckAtOne;
      }
    });
  }
  return faults;
}

std::optional<double> FaultSource::expected_flips(std::span<const BitString> memory) const {
  if (!combined_rates_) {
    return std::nullopt;
  }
  const std::optional<BitString>& exposed = chip_.exposed();
  std::uint64_t ones = 0;
  for (BitString row : memory) {
    if (exposed) {
      row.compute(std::bit_and{}, row, *exposed);
    }
    ones += count_ones(row);
  }
  const std::uint64_t cells = memory.size() * (exposed ? count_ones(*exposed) : class_cells_);
  return static_cast<double>(ones) * combined_rates_->one +
         static_cast<double>(cells - ones) * combined_rates_->zero +
         static_cast<double>(memory.size()) * chip_.expected_upsets();
}

bool FaultSource::may_flip(const ClassRead& read) {
  return !sparse() || chip_.faults(read.trial, read.class_index) ||
         std::any_of(layers_.begin(), layers_.end(),
                     [&](Layer& layer) { return !layer.sampler.gap_cells(read).empty(); });
}

void FaultSource::add_lasting(const LastingFaults& lasting, const BitString& stored) {
  flipped_.compute([](auto flipped, auto held, auto as_one,
                      auto as_zero) { return flipped | (held & as_one) | (~held & as_zero); },
                   flipped_, stored, lasting.as_one, lasting.as_zero);
}

}  // namespace hdsim::faultsim
