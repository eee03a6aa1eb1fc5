#include "faultsim/fault_source.hpp"

#include <algorithm>
#include <functional>
#include <stdexcept>

#include "faultsim/row_kernels.hpp"

namespace hdsim::faultsim {
namespace {

std::optional<BitString> exposed_cells(const Layout& layout, const std::vector<int>& positions) {
  if (positions.empty() && layout.safe_word_bits == 0) {
    return std::nullopt;
  }
  std::uint64_t word = positions.empty() ? low_bits(layout.word_bits) : 0;
  for (const int position : positions) {
    if (position < 0 || position >= static_cast<int>(layout.word_bits)) {
      throw std::invalid_argument("a bit position lies outside the word");
    }
    word |= std::uint64_t{1} << position;
  }
  word &= low_bits(layout.word_bits) >> layout.safe_word_bits;

  BitString exposed(layout.stored_bits());
  for (std::size_t dimension = 0; dimension < layout.dimensions; ++dimension) {
    exposed.set_field(dimension * layout.word_bits, layout.word_bits, word);
  }
  exposed.fill(layout.data_bits(), layout.check_bits(), positions.empty());
  return exposed;
}

}  // namespace

FaultSource::FaultSource(const Layout& layout, const FaultConfig& faults, std::uint64_t seed)
    : class_cells_(layout.stored_bits()),
      may_stick_(faults.has(FaultKind::Map)),
      chip_(layout, faults, seed),
      exposed_(exposed_cells(layout, faults.bit_positions)),
      flipped_(class_cells_),
      layer_flips_(class_cells_),
      bits_(class_cells_) {
  const Weakness weakness(layout, faults, seed);
  const Rates transient = rates_of(faults, FaultKind::Transient);
  transient_ = transient.one + transient.zero > 0;
  if (transient.one == transient.zero) {
    layers_.push_back({CellSampler(layout, transient.one, weakness, seed, "flips"), std::nullopt});
  } else {
    layers_.push_back({CellSampler(layout, transient.one, weakness, seed, "1 to 0"), true});
    layers_.push_back({CellSampler(layout, transient.zero, weakness, seed, "0 to 1"), false});
  }

  if (!faults.has(FaultKind::Map)) {
    const Rates permanent = rates_of(faults, FaultKind::Permanent);
    lasting_ = permanent.one + permanent.zero > 0;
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
  return !lasting_ && sparse() && std::all_of(layers_.begin(), layers_.end(), [&](Layer& layer) {
    return layer.sampler.gap_cells(trial, query).empty();
  });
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
  if (const std::optional<Defects>& defects = chip_.defects(read.trial, read.class_index)) {
    add_lasting(*defects, stored);
  }
  spare_unexposed();
  return flipped_;
}

const BitString* FaultSource::stuck(std::uint64_t trial, std::size_t class_index) {
  const std::optional<Defects>& defects = chip_.defects(trial, class_index);
  return defects && defects->stuck ? &*defects->stuck : nullptr;
}

bool FaultSource::sparse() const {
  return std::all_of(layers_.begin(), layers_.end(),
                     [](const Layer& layer) { return layer.sampler.sparse(); });
}

std::span<const Cell> FaultSource::transient_cells(std::uint64_t trial, std::uint64_t query,
                                                   std::span<const BitString> memory) {
  if (layers_.size() == 1 && !exposed_) {
    return layers_.front().sampler.gap_cells(trial, query);
  }
  cells_.clear();
  for (Layer& layer : layers_) {
    const auto earlier = static_cast<std::ptrdiff_t>(cells_.size());
    for (const Cell cell : layer.sampler.gap_cells(trial, query)) {
      const std::size_t bit = cell % class_cells_;
      if ((!exposed_ || exposed_->test(bit)) &&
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
    if (const std::optional<Defects>& defects = chip_.defects(trial, index)) {
      flipped_.clear();
      add_lasting(*defects, memory[index]);
      spare_unexposed();
      flipped_.for_each_set([&](std::size_t bit) { cells.push_back(index * class_cells_ + bit); });
    }
  }
  return cells;
}

std::optional<double> FaultSource::expected_flips(std::span<const BitString> memory) const {
  if (!combined_rates_) {
    return std::nullopt;
  }
  std::uint64_t ones = 0;
  for (BitString row : memory) {
    if (exposed_) {
      row.compute(std::bit_and{}, row, *exposed_);
    }
    ones += count_ones(row);
  }
  const std::uint64_t cells = memory.size() * (exposed_ ? count_ones(*exposed_) : class_cells_);
  return static_cast<double>(ones) * combined_rates_->one +
         static_cast<double>(cells - ones) * combined_rates_->zero;
}

bool FaultSource::may_flip(const ClassRead& read) {
  return !sparse() || chip_.defects(read.trial, read.class_index) ||
         std::any_of(layers_.begin(), layers_.end(),
                     [&](Layer& layer) { return !layer.sampler.gap_cells(read).empty(); });
}

void FaultSource::add_lasting(const Defects& defects, const BitString& stored) {
  flipped_.compute([](auto flipped, auto held, auto as_one,
                      auto as_zero) { return flipped | (held & as_one) | (~held & as_zero); },
                   flipped_, stored, defects.as_one, defects.as_zero);
}

void FaultSource::spare_unexposed() {
  if (exposed_) {
    flipped_.compute(std::bit_and{}, flipped_, *exposed_);
  }
}

}  // namespace hdsim::faultsim
