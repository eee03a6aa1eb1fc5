#include "faultsim/damage.hpp"

#include <algorithm>
#include <bit>

namespace hdsim::faultsim {
namespace {

/// Divides by a small constant with one multiplication, exactly for dividends below 2^53.
class Divisor {
 public:
  explicit Divisor(std::uint64_t value) : reciprocal_((std::uint64_t{1} << 63) / value + 1) {}

  [[nodiscard]] std::uint64_t quotient(std::uint64_t dividend) const {
    return static_cast<std::uint64_t>((UInt128{2 * dividend} * reciprocal_) >> 64);
  }

 private:
  std::uint64_t reciprocal_;
};

}  // namespace

void Damage::assess(Guard& guard, std::uint64_t trial, std::span<const Cell> cells) {
  size_ = 0;
  flips_ = {};
  if (cells.empty()) {
    return;
  }
  const Layout& layout = guard.layout();
  const Protection scheme = guard.protection().scheme;
  uncorrected_.assign(1, no_cell);
  if (uses_code(scheme)) {
    const Cell class_cells = layout.stored_bits();
    while (!cells.empty()) {
      const std::size_t index = cells.front() / class_cells;
      const std::span<const Cell> own(
          cells.begin(), std::lower_bound(cells.begin(), cells.end(), (index + 1) * class_cells));
      decode(guard, static_cast<Label>(index), own);
      cells = cells.subspan(own.size());
    }
  } else {
    uncorrected_.insert(uncorrected_.end(), cells.begin(), cells.end());
    (uses_razor(scheme) ? flips_.masked : flips_.silent) = cells.size();
  }
  locate_uncorrected(layout, uses_razor(scheme));
  limit_flags(guard, trial);
}

void Damage::decode(const Guard& guard, Label class_index, std::span<const Cell> cells) {
  const Layout& layout = guard.layout();
  const Cell first_cell = layout.first_cell(class_index);
  const std::size_t code_bits = layout.code_words * layout.word_bits;
  const Divisor per_data(code_bits);
  const Divisor per_checks(layout.code_check_bits);
  const std::size_t codewords = layout.codewords();
  const Cell first_check = first_cell + layout.data_bits();
  const auto data_end = std::lower_bound(cells.begin(), cells.end(), first_check);
  auto data = cells.begin();
  auto check = data_end;
  free_lanes_ = 0;

  while (data != data_end || check != cells.end()) {
    const std::size_t codeword =
        std::min(data != data_end ? per_data.quotient(*data - first_cell) : codewords,
                 check != cells.end() ? per_checks.quotient(*check - first_check) : codewords);
    const CheckCode& code = guard.code_of(codeword);
    const Cell own_data = first_cell + codeword * code_bits;
    const Cell own_checks = first_check + codeword * layout.code_check_bits;
    const auto first_flip = data;
    std::uint64_t flips = 0;
    Syndrome syndrome = 0;
    for (; data != data_end && *data < own_data + code_bits; ++data, ++flips) {
      syndrome ^= code.of_data_bit(*data - own_data);
    }
    for (; check != cells.end() && *check < own_checks + layout.code_check_bits; ++check, ++flips) {
      syndrome ^= CheckCode::of_check_bit(*check - own_checks);
    }

    const Diagnosis& diagnosis = code.diagnose(syndrome);
    diagnosis.count(flips, flips_);
    if (diagnosis.gives_up) {
      erase(layout, class_index, codeword);
    } else if (flips > 1) {
      uncorrected_.insert(uncorrected_.end(), first_flip, data);
      if (diagnosis.corrects_data) {
        const Cell blamed = own_data + diagnosis.data_bit;
        uncorrected_.insert(std::upper_bound(uncorrected_.begin() + 1, uncorrected_.end(), blamed),
                            blamed);
      }
    }
  }
}

void Damage::erase(const Layout& layout, Label class_index, std::size_t codeword) {
  const std::size_t first = codeword * layout.code_words;
  const std::size_t end = std::min(first + layout.code_words, layout.dimensions);
  for (std::size_t dimension = first; dimension < end; ++dimension) {
    if (free_lanes_ == 0) {
      room(1).front() = {.class_index = class_index};
      ++size_;
      free_lanes_ = FaultBlock::lanes;
    }
    // One flagged error is enough for word masking to zero the word.
    FaultBlock& block = blocks_[size_ - 1];
    --free_lanes_;
    block.dimension[free_lanes_] = static_cast<hdc::Dimension>(dimension);
    block.errors[free_lanes_] = 1;
    block.watched[free_lanes_] = 1;
  }
}

void Damage::locate_uncorrected(const Layout& layout, bool flagged) {
  const std::size_t count = uncorrected_.size() - 1;
  uncorrected_.insert(uncorrected_.end(), FaultBlock::lanes, no_cell);
  const std::span<FaultBlock> blocks = room(count / FaultBlock::lanes + layout.classes);
  size_ +=
      locate_words(layout, std::span(uncorrected_).subspan(1, count), flagged ? ~0U : 0, blocks);
}

void Damage::limit_flags(Guard& guard, std::uint64_t trial) {
  const unsigned word_bits = guard.layout().word_bits;
  for (FaultBlock& block : std::span(blocks_).first(size_)) {
    const BitString* watched = guard.watched(trial, block.class_index);
    if (watched == nullptr) {
      return;
    }
    for (std::size_t lane = 0; lane < FaultBlock::lanes; ++lane) {
      block.watched[lane] = static_cast<std::uint32_t>(
          watched->field(std::size_t{block.dimension[lane]} * word_bits, word_bits));
      if (const std::uint32_t missed = block.errors[lane] & ~block.watched[lane]) {
        flips_.silent += static_cast<unsigned>(std::popcount(missed));
        flips_.masked -= static_cast<unsigned>(std::popcount(missed));
      }
    }
  }
}

std::span<FaultBlock> Damage::room(std::size_t blocks) {
  if (blocks_.size() < size_ + blocks) {
    blocks_.resize(size_ + blocks);
  }
  return std::span(blocks_).subspan(size_);
}

}  // namespace hdsim::faultsim
