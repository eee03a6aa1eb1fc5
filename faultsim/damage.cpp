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
  const Layout& layout = guard.layout();
  const Protection scheme = guard.protection().scheme;
  const Cell class_cells = layout.stored_bits();
  classes_.clear();
  size_ = 0;
  flips_ = {};

  while (!cells.empty()) {
    const std::size_t index = cells.front() / class_cells;
    const Cell first_cell = index * class_cells;
    const std::span<const Cell> own(
        cells.begin(), std::lower_bound(cells.begin(), cells.end(), first_cell + class_cells));
    cells = cells.subspan(own.size());

    const std::size_t first_word = size_;
    if (uses_code(scheme)) {
      decode(guard, first_cell, own);
    } else {
      add_errors(layout.word_bits, first_cell, own, uses_razor(scheme));
      (uses_razor(scheme) ? flips_.masked : flips_.silent) += own.size();
      if (const BitString* watched = guard.watched(trial, index)) {
        limit_flags(layout.word_bits, *watched, first_word);
      }
    }
    if (size_ > first_word) {
      classes_.push_back({static_cast<Label>(index), first_word, size_});
    }
  }
}

void Damage::add_errors(unsigned word_bits, Cell first_cell, std::span<const Cell> cells,
                        bool flagged) {
  make_room(cells.size());
  const Divisor per_word(word_bits);
  const std::uint32_t flags = flagged ? ~0U : 0;
  WordFault* const words = words_.data();
  std::size_t size = size_;
  std::uint64_t last = ~std::uint64_t{0};
  std::uint32_t errors = 0;
  for (const Cell cell : cells) {
    const std::uint64_t dimension = per_word.quotient(cell - first_cell);
    // A further flip of the same word rewrites its entry, which is cheaper than a branch.
    const auto fresh = static_cast<std::uint32_t>(dimension != last);
    errors = (errors & (fresh - 1)) ^ (1U << (cell - first_cell - dimension * word_bits));
    size += fresh;
    words[size - 1] = {static_cast<hdc::Dimension>(dimension), errors, errors & flags};
    last = dimension;
  }
  size_ = size;
}

void Damage::limit_flags(unsigned word_bits, const BitString& watched, std::size_t first_word) {
  for (WordFault& word : std::span(words_).subspan(first_word, size_ - first_word)) {
    word.flagged &= static_cast<std::uint32_t>(
        watched.field(std::size_t{word.dimension} * word_bits, word_bits));
    const auto missed = static_cast<unsigned>(std::popcount(word.errors ^ word.flagged));
    flips_.masked -= missed;
    flips_.silent += missed;
  }
}

void Damage::decode(const Guard& guard, Cell first_cell, std::span<const Cell> cells) {
  const Layout& layout = guard.layout();
  const std::size_t code_bits = layout.code_words * layout.word_bits;
  const Divisor per_data(code_bits);
  const Divisor per_checks(layout.code_check_bits);
  const std::size_t codewords = layout.codewords();
  const Cell first_check = first_cell + layout.data_bits();
  const auto data_end = std::lower_bound(cells.begin(), cells.end(), first_check);
  auto data = cells.begin();
  auto check = data_end;
  uncorrected_.clear();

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
      const std::size_t first = codeword * layout.code_words;
      const std::size_t end = std::min(first + layout.code_words, layout.dimensions);
      make_room(end - first);
      for (std::size_t dimension = first; dimension < end; ++dimension) {
        words_[size_++] = {static_cast<hdc::Dimension>(dimension), 0,
                           static_cast<std::uint32_t>(low_bits(layout.word_bits))};
      }
    } else if (flips > 1) {
      uncorrected_.insert(uncorrected_.end(), first_flip, data);
      if (diagnosis.corrects_data) {
        const Cell blamed = own_data + diagnosis.data_bit;
        uncorrected_.insert(std::upper_bound(uncorrected_.begin(), uncorrected_.end(), blamed),
                            blamed);
      }
    }
  }
  add_errors(layout.word_bits, first_cell, uncorrected_, false);
}

void Damage::make_room(std::size_t words) {
  if (words_.size() < size_ + words) {
    words_.resize(2 * (size_ + words));
  }
}

}  // namespace hdsim::faultsim
