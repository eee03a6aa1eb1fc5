#include "faultsim/damage.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "faultsim/word_kernels.hpp"
#include "hdc/kernels/scores.hpp"

namespace hdsim::faultsim {

Damage::Damage(const Baseline& baseline, const Layout& layout)
    : baseline_(baseline), per_word_(layout.word_bits) {}

void Damage::locate(const Guard& guard, std::span<const Cell> cells) {
  size_ = 0;
  runs_.clear();
  flips_ = {};
  if (!guard.scheme().uses_code()) {
    flips_.silent = cells.size();
    add_words(cells);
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
  constexpr std::size_t most_words = 256;
  if (size_ > most_words) {
    return false;
  }
  const hdc::HypervectorView elements = baseline_.queries.row(query);
  for (std::size_t index = 0; !elements.binary() && index < size_; ++index) {
    __builtin_prefetch(&elements.values[dimensions_[index]]);
  }
  const std::span<const hdc::Score> clean = baseline_.scores.row(query);
  __builtin_prefetch(&clean[baseline_.predictions[query]]);
  for (const Run& run : runs_) {
    __builtin_prefetch(&clean[run.class_index]);
  }
  return true;
}

void Damage::meet(std::size_t query) {
  const hdc::HypervectorView elements = baseline_.queries.row(query);
  const auto gather = [this](auto element) {
    const std::span dimensions(dimensions_.data(), size_);
    std::int16_t* next = elements_.data();
#pragma GCC unroll 4
    for (const hdc::Dimension dimension : dimensions) {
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
  constexpr std::size_t long_run = 48;  // It repays the start of a kernel.
  for (const auto [class_index, first, end] : runs_) {
    hdc::Score change;
    if (const std::size_t count = end - first; count >= long_run) {
      const hdc::HypervectorView met{count, 16, {}, {&elements_[first], count}};
      const auto score = [&](const hdc::Word* words) {
        return hdc::kernels::score_words(met, 0, std::as_bytes(std::span(words, count)));
      };
      const hdc::Score after = score(&read_[first]);
      const hdc::Score before = score(&stored_[first]);
      change = {after.dot - before.dot, after.norm - before.norm};
    } else {
      for (std::size_t index = first; index < end; ++index) {
        const std::int64_t step = std::int64_t{read_[index]} - stored_[index];
        change.dot += step * elements_[index];
        change.norm += static_cast<UInt128>(step * (std::int64_t{read_[index]} + stored_[index]));
      }
    }
    scores[class_index].dot += change.dot;
    scores[class_index].norm += change.norm;
  }
}

hdc::Model Damage::faulty_model() const {
  hdc::Model model = baseline_.model;
  for (const auto [class_index, first, end] : runs_) {
    for (std::size_t index = first; index < end; ++index) {
      model.words.row(class_index)[dimensions_[index]] = read_[index];
      model.bits = std::max(model.bits, read_[index] == 0 ? 2U : 1U);
    }
  }
  return model;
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

void Damage::add_words(std::span<const Cell> bits) {
  if (const std::size_t most = size_ + bits.size() + word_padding; most > stored_.size()) {
    dimensions_.resize(most);
    stored_.resize(most);
    errors_.resize(most);
    read_.resize(most);
    elements_.resize(most);
  }
  if (baseline_.short_words.empty()) {
    add_words(bits, baseline_.model.words.values().data());
  } else {
    add_words(bits, baseline_.short_words.data());
  }
}

template <typename Stored>
void Damage::add_words(std::span<const Cell> bits, const Stored* words) {
  const std::uint64_t word_bits = baseline_.model.bits;
  const std::uint64_t class_bits = baseline_.model.dimensions() * word_bits;
  const Divisor per_word = per_word_;
  hdc::Dimension* const dimensions = dimensions_.data();
  hdc::Word* const stored = stored_.data();
  std::uint32_t* const errors = errors_.data();
  for (auto next = bits.begin(); next != bits.end();) {
    const auto class_index = static_cast<Label>(*next / class_bits);
    const Cell first_bit = class_index * class_bits;
    const Stored* const row = words + class_index * baseline_.model.dimensions();
    // A further bit of a word overwrites its entry, so that nothing here branches on the data.
    std::size_t index = size_ - 1;
    std::uint64_t last = UINT64_MAX;
    std::uint32_t wrong = 0;
    for (; next != bits.end() && *next - first_bit < class_bits; ++next) {
      const Cell bit = *next - first_bit;
      const std::uint64_t dimension = per_word.quotient(bit);
      const std::uint32_t is_fresh = std::exchange(last, dimension) != dimension ? 1 : 0;
      index += is_fresh;
      wrong = (wrong & (is_fresh - 1)) ^ (1U << (bit - dimension * word_bits));
      dimensions[index] = static_cast<hdc::Dimension>(dimension);
      stored[index] = row[dimension];
      errors[index] = wrong;
    }
    runs_.push_back({class_index, size_, index + 1});
    size_ = index + 1;
  }
}

std::uint64_t Damage::limit_flags(Guard& guard, FaultSource& source, std::uint64_t trial) {
  const unsigned word_bits = guard.layout().word_bits;
  flagged_.resize(errors_.size());
  std::uint64_t missed = 0;
  for (const auto [class_index, first, end] : runs_) {
    const BitString* watched = guard.watched(trial, class_index);
    const BitString* stuck = source.stuck(trial, class_index);
    for (std::size_t index = first; index < end; ++index) {
      const std::size_t bit = std::size_t{dimensions_[index]} * word_bits;
      const std::uint64_t seen =
          (watched != nullptr ? watched->field(bit, word_bits) : UINT64_MAX) &
          ~(stuck != nullptr ? stuck->field(bit, word_bits) : 0);
      flagged_[index] = static_cast<std::uint32_t>(errors_[index] & seen);
      missed += static_cast<unsigned>(std::popcount(errors_[index] ^ flagged_[index]));
    }
  }
  return missed;
}

}  // namespace hdsim::faultsim
