#include <algorithm>
#include <utility>

#include "faultsim/word_kernels.hpp"
#include "hdc/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "faultsim/word_kernels_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "faultsim/masking_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hdsim::faultsim::HWY_NAMESPACE {
namespace {

constexpr hn::ScalableTag<std::uint32_t> narrow;
constexpr std::size_t lanes = hn::MaxLanes(narrow);

/// Locates whole vectors of bits, and returns their number. It loads each one's words as it goes,
/// so that their wait overlaps the arithmetic.
template <typename Stored>
HWY_INLINE std::size_t locate_vectors([[maybe_unused]] const ModelWords model,
                                      [[maybe_unused]] const Stored* stored,
                                      [[maybe_unused]] std::span<const Cell> bits,
                                      [[maybe_unused]] const WordPlaces places) {
  std::size_t i = 0;
#if HWY_TARGET != HWY_SCALAR
  constexpr hn::ScalableTag<std::uint64_t> wide;
  const Reciprocal& word_bits = model.word_bits;
  const Reciprocal& dimensions = model.dimensions;
  const auto divide = [=](hn::Vec<decltype(narrow)> dividends, const Reciprocal& by) HWY_ATTR {
    if (std::has_single_bit(by.divisor)) {
      return hn::ShiftRightSame(dividends, by.shift - 31);
    }
    const auto factor = hn::Set(narrow, by.factor);
    const auto odd = hn::BitCast(narrow, hn::ShiftRight<32>(hn::BitCast(wide, dividends)));
    const auto evens = hn::ShiftRightSame(hn::MulEven(dividends, factor), by.shift);
    const auto odds = hn::ShiftRightSame(hn::MulEven(odd, factor), by.shift);
    return hn::BitCast(narrow, hn::Or(evens, hn::ShiftLeft<32>(odds)));
  };
  constexpr std::size_t lag = 2 * lanes;
  const auto fetch = [=](std::size_t first) HWY_ATTR {
    HWY_UNROLL(16)
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      places.stored[first + lane] = stored[places.words[first + lane]];
    }
  };
  for (; i + lanes <= bits.size() && bits[i + lanes - 1] <= INT32_MAX; i += lanes) {
    const auto bit =
        hn::ConcatEven(narrow, hn::BitCast(narrow, hn::LoadU(wide, &bits[i + lanes / 2])),
                       hn::BitCast(narrow, hn::LoadU(wide, &bits[i])));
    const auto word = divide(bit, word_bits);
    const auto label = divide(word, dimensions);
    const auto in_word = hn::Sub(bit, hn::Mul(word, hn::Set(narrow, word_bits.divisor)));
    hn::StoreU(label, narrow, places.classes + i);
    hn::StoreU(hn::Sub(word, hn::Mul(label, hn::Set(narrow, dimensions.divisor))), narrow,
               places.dimensions + i);
    hn::StoreU(word, narrow, places.words + i);
    hn::StoreU(hn::Shl(hn::Set(narrow, 1), in_word), narrow, places.errors + i);
    if (i >= lag) {
      fetch(i - lag);
    }
  }
  for (std::size_t first = i - std::min(i, lag); first < i; first += lanes) {
    fetch(first);
  }
#endif
  return i;
}

/// Moves each word's errors to its last entry. Few words have several, so those are listed first.
HWY_INLINE void merge_errors(const WordPlaces places, std::size_t count) {
  for (std::size_t first = 1; first < count; first += 64) {
    const std::size_t size = std::min<std::size_t>(count - first, 64);
    std::uint64_t repeats = 0;
    HWY_UNROLL(8)
    for (std::size_t i = 0; i < 64; i += lanes) {
      const std::uint32_t* words = places.words + first + i;
      std::uint64_t same = 0;
      hn::StoreMaskBits(narrow, hn::Eq(hn::LoadU(narrow, words), hn::LoadU(narrow, words - 1)),
                        reinterpret_cast<std::uint8_t*>(&same));
      repeats |= same << i;
    }
    for (repeats &= low_bits(size); repeats != 0; repeats &= repeats - 1) {
      std::uint32_t* errors = places.errors + first + std::countr_zero(repeats);
      *errors ^= std::exchange(errors[-1], 0);
    }
  }
}

}  // namespace

void locate_kernel(const ModelWords& model, std::span<const Cell> bits, WordPlaces places) {
  const auto& [word_bits, dimensions, words, short_words] = model;
  std::size_t i = bits.size() < lanes   ? 0
                  : short_words.empty() ? locate_vectors(model, words.data(), bits, places)
                                        : locate_vectors(model, short_words.data(), bits, places);
  for (; i < bits.size(); ++i) {
    const Cell bit = bits[i];
    const auto word = static_cast<std::uint32_t>(bit <= INT32_MAX ? word_bits.quotient(bit)
                                                                  : bit / word_bits.divisor);
    const Label label = dimensions.quotient(word);
    places.classes[i] = label;
    places.dimensions[i] = word - label * dimensions.divisor;
    places.words[i] = word;
    places.stored[i] = short_words.empty() ? words[word] : short_words[word];
    places.errors[i] = 1U << (bit - Cell{word} * word_bits.divisor);
  }
  merge_errors(places, bits.size());
}

void read_kernel(Repair repair, unsigned word_bits, FaultyWords words, std::span<hdc::Word> read) {
  using Tag = hn::ScalableTag<std::uint32_t>;
  constexpr Tag bits;
  constexpr hn::RebindToSigned<Tag> values;
  // A word is worked on at the top of its lane, where every width has the same sign bit.
  const Masking<Tag, true> masking(repair, hdc::max_word_bits, 1);
  const auto spare = static_cast<int>(hdc::max_word_bits - word_bits);
  for (std::size_t i = 0; i < read.size(); i += hn::Lanes(bits)) {
    const auto stored = hn::BitCast(bits, hn::LoadU(values, words.stored + i));
    const auto errors = hn::LoadU(bits, words.errors + i);
    const auto flagged =
        repair == Repair::None ? hn::Zero(bits) : hn::LoadU(bits, words.flagged + i);
    if (word_bits == 1) {
      // An error negates the word, and a flag takes half of that change back.
      const auto factor = hn::Add(hn::Sub(hn::Set(bits, 1), hn::Add(errors, errors)), flagged);
      hn::StoreU(hn::BitCast(values, hn::Mul(stored, factor)), values, read.data() + i);
      continue;
    }
    auto top = hn::ShiftLeftSame(hn::Xor(stored, errors), spare);
    if (repair != Repair::None) {
      top = masking.apply(top, hn::ShiftLeftSame(flagged, spare));
    }
    hn::StoreU(hn::ShiftRightSame(hn::BitCast(values, top), spare), values, read.data() + i);
  }
}

hdc::Score change_kernel(const hdc::Word* stored, const hdc::Word* read,
                         std::span<const std::int16_t> elements) {
  hdc::Score change;
#if HWY_TARGET == HWY_SCALAR
  for (const std::int16_t element : elements) {
    add_change(*stored++, *read++, element, change);
  }
#else
  constexpr hn::ScalableTag<hdc::Word> d32;
  constexpr hn::ScalableTag<std::int64_t> d64;
  constexpr hn::RebindToUnsigned<decltype(d64)> du64;
  auto dots = hn::Zero(d64);
  auto wrapped = hn::Zero(du64);  // The squares overflow, so their high halves are summed too.
  auto high_halves = hn::Zero(d64);
  const auto add_even = [&](auto before, auto after, auto element) HWY_ATTR {
    dots = hn::Add(dots, hn::Sub(hn::MulEven(after, element), hn::MulEven(before, element)));
    const auto growth =
        hn::BitCast(du64, hn::Sub(hn::MulEven(after, after), hn::MulEven(before, before)));
    wrapped = hn::Add(wrapped, growth);
    high_halves = hn::Add(high_halves,
                          hn::MulEven(hn::Shuffle2301(hn::BitCast(d32, growth)), hn::Set(d32, 1)));
  };
  for (std::size_t i = 0; i < elements.size(); i += lanes) {
    const auto before = hn::LoadU(d32, stored + i);
    auto after = hn::LoadU(d32, read + i);
    if (i + lanes > elements.size()) {
      after = hn::IfThenElse(hn::FirstN(d32, elements.size() - i), after, before);
    }
    const auto element = hn::PromoteTo(
        d32, hn::LoadU(hn::Rebind<std::int16_t, decltype(d32)>(), elements.data() + i));
    add_even(before, after, element);
    add_even(hn::Shuffle2301(before), hn::Shuffle2301(after), hn::Shuffle2301(element));
  }
  const UInt128 high = static_cast<UInt128>(hn::GetLane(hn::SumOfLanes(d64, high_halves))) << 32;
  change = {hn::GetLane(hn::SumOfLanes(d64, dots)),
            high + (hn::GetLane(hn::SumOfLanes(du64, wrapped)) - static_cast<std::uint64_t>(high))};
#endif
  return change;
}

}  // namespace hdsim::faultsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hdsim::faultsim {

HWY_EXPORT(locate_kernel);
void locate_words(const ModelWords& model, std::span<const Cell> bits, WordPlaces places) {
  HWY_DYNAMIC_DISPATCH(locate_kernel)(model, bits, places);
}

HWY_EXPORT(change_kernel);
hdc::Score score_change(const hdc::Word* stored, const hdc::Word* read,
                        std::span<const std::int16_t> elements) {
  return HWY_DYNAMIC_DISPATCH(change_kernel)(stored, read, elements);
}

HWY_EXPORT(read_kernel);
void read_words(Repair repair, unsigned word_bits, FaultyWords words, std::span<hdc::Word> read) {
  HWY_DYNAMIC_DISPATCH(read_kernel)(repair, word_bits, words, read);
}

}  // namespace hdsim::faultsim
#endif
