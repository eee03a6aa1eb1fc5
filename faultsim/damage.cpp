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
    return static_cast<std::uint64_t>((UInt128{dividend << 1} * reciprocal_) >> 64);
  }

 private:
  std::uint64_t reciprocal_;
};

}  // namespace

void Damage::assess(Guard& guard, FaultSource& source, std::uint64_t trial,
                    std::span<const Cell> cells) {
  size_ = 0;
  flips_ = {};
  if (cells.empty()) {
    return;
  }
  const Layout& layout = guard.layout();
  const Scheme& scheme = guard.scheme();
  if (!scheme.uses_code()) {
    (scheme.uses_razor ? flips_.masked : flips_.silent) = cells.size();
    add_words(layout, cells, scheme.uses_razor);
    if (scheme.uses_razor && (guard.protection().coverage < 1 || source.may_stick())) {
      limit_flags(guard, source, trial);
    }
    return;
  }

  uncorrected_.clear();
  abandoned_.clear();
  const Cell class_cells = layout.stored_bits();
  while (!cells.empty()) {
    const std::size_t index = cells.front() / class_cells;
    const std::span<const Cell> own(
        cells.begin(), std::lower_bound(cells.begin(), cells.end(), (index + 1) * class_cells));
    decode(guard, index, own);
    cells = cells.subspan(own.size());
  }
  add_words(layout, uncorrected_, false);
  add_words(layout, abandoned_, true);
}

void Damage::decode(const Guard& guard, std::size_t class_index, std::span<const Cell> cells) {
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
  const Cell first_bit = class_index * layout.data_bits();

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
      const std::size_t end = std::min((codeword + 1) * code_bits, layout.data_bits());
      for (std::size_t bit = codeword * code_bits; bit < end; bit += layout.word_bits) {
        abandoned_.push_back(first_bit + bit);
      }
    } else if (flips > 1) {
      std::transform(first_flip, data, std::back_inserter(uncorrected_),
                     [&](Cell cell) { return cell - first_cell + first_bit; });
      if (diagnosis.corrects_data) {
        const Cell blamed = first_bit + codeword * code_bits + diagnosis.data_bit;
        uncorrected_.insert(std::upper_bound(uncorrected_.begin(), uncorrected_.end(), blamed),
                            blamed);
      }
    }
  }
}

void Damage::add_words(const Layout& layout, std::span<const Cell> bits, bool flagged) {
  const std::size_t first = size_;
  size_ += ceil_div(bits.size(), FaultBlock::lanes);
  blocks_.resize(std::max(blocks_.size(), size_));
  locate_words(layout, bits, flagged ? ~0U : 0, std::span(blocks_).subspan(first, size_ - first));
}

void Damage::limit_flags(Guard& guard, FaultSource& source, std::uint64_t trial) {
  const unsigned word_bits = guard.layout().word_bits;
  for (FaultBlock& block : std::span(blocks_).first(size_)) {
    for (std::size_t lane = 0; lane < FaultBlock::lanes; ++lane) {
      const auto word_of = [&](const BitString& cells) {
        return static_cast<std::uint32_t>(
            cells.field(std::size_t{block.dimension[lane]} * word_bits, word_bits));
      };
      if (const BitString* watched = guard.watched(trial, block.class_index[lane])) {
        block.watched[lane] = word_of(*watched);
      }
      if (const BitString* stuck = source.stuck(trial, block.class_index[lane])) {
        block.watched[lane] &= ~word_of(*stuck);
      }
      if (const std::uint32_t missed = block.errors[lane] & ~block.watched[lane]) {
        flips_.silent += static_cast<unsigned>(std::popcount(missed));
        flips_.masked -= static_cast<unsigned>(std::popcount(missed));
      }
    }
  }
}

}  // namespace hdsim::faultsim
