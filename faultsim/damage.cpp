#include "faultsim/damage.hpp"

#include <algorithm>
#include <bit>

namespace hdsim::faultsim {

Damage::Damage(const Baseline& baseline)
    : baseline_(baseline),
      words_of_model_{Reciprocal(baseline.model.bits), Reciprocal(baseline.model.dimensions()),
                      baseline.model.words.values(), baseline.short_words} {}

void Damage::locate(const Guard& guard, std::span<const Cell> cells) {
  size_ = 0;
  flips_ = {};
  if (!guard.scheme().uses_code()) {
    flips_.silent = cells.size();
    add_words(cells);
    first_abandoned_ = size_;
    return;
  }

  const Layout& layout = guard.layout();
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
  add_words(uncorrected_);
  first_abandoned_ = size_;
  flagged_.assign(size_, 0);
  add_words(abandoned_);
  flagged_.resize(size_ + word_padding, 1);
}

FlipCounts Damage::read(Guard& guard, FaultSource& source, std::uint64_t trial) {
  const Scheme& scheme = guard.scheme();
  FlipCounts flips = flips_;
  bool flags_all = !scheme.uses_code();
  if (scheme.uses_razor) {
    flags_all = guard.protection().coverage >= 1 && !source.may_stick();
    flips.silent = flags_all ? 0 : limit_flags(guard, source, trial);
    flips.masked = flips_.silent - flips.silent;
  }
  read_words(scheme.repair, baseline_.model.bits,
             {stored_.data(), errors_.data(), (flags_all ? errors_ : flagged_).data()},
             std::span(read_).first(size_));
  return flips;
}

bool Damage::prefetch(std::size_t query) const {
  constexpr std::size_t most_flips = 256;
  if (size_ > most_flips) {
    return false;
  }
  const std::span<const std::int16_t> elements = baseline_.queries.row(query).values;
  for (std::size_t index = 0; !elements.empty() && index < size_; ++index) {
    __builtin_prefetch(&elements[dimensions_[index]], 0, 2);
  }
  const std::span<const hdc::Score> clean = baseline_.scores.row(query);
  __builtin_prefetch(&clean[baseline_.predictions[query]]);
  __builtin_prefetch(&clean[classes_.front()]);
  asm volatile("");  // Else GCC finds that a call has no effect but its answer, and drops the rest.
  return true;
}

void Damage::meet(std::size_t query) {
  const hdc::HypervectorView elements = baseline_.queries.row(query);
  const auto gather = [this](auto element) {
    std::int16_t* next = elements_.data();
#pragma GCC unroll 8
    for (const hdc::Dimension dimension : std::span(dimensions_.data(), size_)) {
      *next++ = static_cast<std::int16_t>(element(dimension));
    }
  };
  if (elements.binary()) {
    gather([signs = elements.signs](hdc::Dimension d) {
      return (signs[d / 64] >> (d % 64) & 1) * 2 - 1;
    });
  } else {
    gather([values = elements.values](hdc::Dimension d) { return values[d]; });
  }
}

void Damage::add_changes(std::span<hdc::Score> scores) const {
  constexpr std::size_t many = 16;  // So many words of a class repay the start of a kernel.
  if (size_ >= many * scores.size()) {
    add_changes_by_class(0, first_abandoned_, scores);
    add_changes_by_class(first_abandoned_, size_, scores);
    return;
  }
  for (std::size_t index = 0, end = size_; index < end; ++index) {
    add_change(stored_[index], read_[index], elements_[index], scores[classes_[index]]);
  }
}

void Damage::add_changes_by_class(std::size_t first, std::size_t end,
                                  std::span<hdc::Score> scores) const {
  while (first < end) {
    const Label own = classes_[first];
    std::size_t count = 1;
    for (const std::size_t stride : {32U, 1U}) {  // This mispredicts less than halving does.
      while (first + count + stride <= end && classes_[first + count + stride - 1] == own) {
        count += stride;
      }
    }
    const hdc::Score change =
        score_change(&stored_[first], &read_[first], {&elements_[first], count});
    scores[own].dot += change.dot;
    scores[own].norm += change.norm;
    first += count;
  }
}

hdc::Model Damage::faulty_model() const {
  hdc::Model model = baseline_.model;
  for (std::size_t index = 0; index < size_; ++index) {
    model.words.values()[words_[index]] = read_[index];
    model.bits = std::max(model.bits, read_[index] == 0 ? 2U : 1U);
  }
  return model;
}

void Damage::decode(const Guard& guard, std::size_t class_index, std::span<const Cell> cells) {
  const Layout& layout = guard.layout();
  const Cell first_cell = layout.first_cell(class_index);
  const std::size_t code_bits = layout.code_words * layout.word_bits;
  const Reciprocal per_data(code_bits);
  const Reciprocal per_checks(layout.code_check_bits);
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

void Damage::add_words(std::span<const Cell> bits) {
  if (const std::size_t most = size_ + bits.size() + word_padding; most > stored_.size()) {
    [most](auto&... column) { (column.resize(most), ...); }(classes_, dimensions_, words_, stored_,
                                                            errors_, read_, elements_);
  }
  locate_words(
      words_of_model_, bits,
      {&classes_[size_], &dimensions_[size_], &stored_[size_], &errors_[size_], &words_[size_]});
  size_ += bits.size();
}

std::uint64_t Damage::limit_flags(Guard& guard, FaultSource& source, std::uint64_t trial) {
  const unsigned word_bits = baseline_.model.bits;
  flagged_.resize(errors_.size());
  std::uint64_t missed = 0;
  for (std::size_t index = 0; index < size_; ++index) {
    const BitString* watched = guard.watched(trial, classes_[index]);
    const BitString* stuck = source.stuck(trial, classes_[index]);
    const std::size_t bit = std::size_t{dimensions_[index]} * word_bits;
    const std::uint64_t seen = (watched != nullptr ? watched->field(bit, word_bits) : UINT64_MAX) &
                               ~(stuck != nullptr ? stuck->field(bit, word_bits) : 0);
    flagged_[index] = static_cast<std::uint32_t>(errors_[index] & seen);
    missed += static_cast<unsigned>(std::popcount(errors_[index] ^ flagged_[index]));
  }
  return missed;
}

}  // namespace hdsim::faultsim
