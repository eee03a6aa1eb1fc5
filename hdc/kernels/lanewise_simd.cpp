#include <algorithm>

#include "hdc/kernels/lanewise.hpp"
#include "hdc/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "hdc/kernels/lanewise_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "hdc/kernels/masks_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hdsim::hdc::kernels::HWY_NAMESPACE {

/// The tag of the elements that do not fill a vector. A kernel's step is a template on its tag, so
/// it is written once.
template <typename T>
using OneLane = hn::CappedTag<T, 1>;

/// Calls `step(tag, index)` on whole vectors of `T`, then on each element left.
template <typename T, typename Step>
HWY_INLINE void for_each_vector(std::size_t count, const Step& step) {
  constexpr hn::ScalableTag<T> whole;
  std::size_t i = 0;
  for (; i + hn::MaxLanes(whole) <= count; i += hn::MaxLanes(whole)) {
    step(whole, i);
  }
  for (; i < count; ++i) {
    step(OneLane<T>{}, i);
  }
}

/// The elements of `vector` from `first`, in 32-bit lanes.
template <typename D>
HWY_INLINE hn::Vec<D> elements_at(D d, const HypervectorView& vector, std::size_t first) {
  if (vector.binary()) {
    return hn::IfThenElse(mask_at(d, vector.signs.data(), first), hn::Set(d, 1), hn::Set(d, -1));
  }
  return hn::PromoteTo(d, hn::LoadU(hn::Rebind<std::int16_t, D>{}, vector.values.data() + first));
}

WordSummary summarize(const Word* words, std::size_t count) {
  WordSummary summary;
  std::size_t i = 0;
#if HWY_TARGET != HWY_SCALAR
  constexpr hn::ScalableTag<Word> d32;
  constexpr hn::ScalableTag<std::int64_t> d64;
  constexpr hn::ScalableTag<std::uint64_t> du64;
  auto lowest = hn::Zero(d32);
  auto highest = hn::Zero(d32);
  auto sums = hn::Zero(d64);
  auto low_halves = hn::Zero(du64);  // Squares overflow 64 bits unless their halves are kept apart.
  auto high_halves = hn::Zero(du64);
  for (; i + hn::MaxLanes(d32) <= count; i += hn::MaxLanes(d32)) {
    const auto even = hn::LoadU(d32, words + i);
    const auto odd = hn::BitCast(d32, hn::ShiftRight<32>(hn::BitCast(du64, even)));
    const auto one = hn::Set(d32, 1);
    lowest = hn::Min(lowest, even);
    highest = hn::Max(highest, even);
    sums = hn::Add(sums, hn::Add(hn::MulEven(even, one), hn::MulEven(odd, one)));
    const auto squares = hn::Add(hn::BitCast(du64, hn::MulEven(even, even)),
                                 hn::BitCast(du64, hn::MulEven(odd, odd)));
    low_halves = hn::Add(low_halves, hn::And(squares, hn::Set(du64, 0xffffffff)));
    high_halves = hn::Add(high_halves, hn::ShiftRight<32>(squares));
  }
  summary = {.sum = hn::GetLane(hn::SumOfLanes(d64, sums)),
             .sum_of_squares = (UInt128{hn::GetLane(hn::SumOfLanes(du64, high_halves))} << 32) +
                               hn::GetLane(hn::SumOfLanes(du64, low_halves)),
             .lowest = hn::GetLane(hn::MinOfLanes(d32, lowest)),
             .highest = hn::GetLane(hn::MaxOfLanes(d32, highest))};
#endif
  for (; i < count; ++i) {
    summary.sum += words[i];
    summary.sum_of_squares += static_cast<std::uint64_t>(std::int64_t{words[i]} * words[i]);
    summary.lowest = std::min(summary.lowest, words[i]);
    summary.highest = std::max(summary.highest, words[i]);
  }
  return summary;
}

void accumulate(const HypervectorView& added, std::int32_t sign, Word* words) {
  const HypervectorView vector = added;  // A copy, which the stores cannot alias.
  for_each_vector<Word>(vector.dimensions, [&](auto d, std::size_t i) HWY_ATTR {
    const auto change = hn::Mul(elements_at(d, vector, i), hn::Set(d, sign));
    const auto floor = hn::Sub(hn::Set(d, lowest_word(32)), hn::Min(change, hn::Zero(d)));
    const auto ceiling = hn::Sub(hn::Set(d, highest_word(32)), hn::Max(change, hn::Zero(d)));
    hn::StoreU(hn::Add(hn::Clamp(hn::LoadU(d, words + i), floor, ceiling), change), d, words + i);
  });
}

void divide(const Word* words, std::size_t count, double divisor, double rounding, unsigned bits,
            Word* quotients) {
  const double lowest = lowest_word(bits);
  const double highest = highest_word(bits);
  for_each_vector<double>(count, [&](auto d, std::size_t i) HWY_ATTR {
    constexpr hn::Rebind<Word, decltype(d)> d32;
    const auto exact = hn::Div(hn::PromoteTo(d, hn::LoadU(d32, words + i)), hn::Set(d, divisor));
    const auto held =
        hn::Clamp(hn::Add(exact, hn::Set(d, rounding)), hn::Set(d, lowest), hn::Set(d, highest));
    hn::StoreU(hn::DemoteTo(d32, hn::Floor(held)), d32, quotients + i);
  });
}

void take_signs(const Word* words, std::size_t count, Word* signs) {
  for_each_vector<Word>(count, [&](auto d, std::size_t i) HWY_ATTR {
    hn::StoreU(hn::Or(hn::ShiftRight<31>(hn::LoadU(d, words + i)), hn::Set(d, 1)), d, signs + i);
  });
}

void narrow(const std::int32_t* values, std::size_t count, unsigned bits, std::int16_t* narrowed) {
  const Word lowest = lowest_word(bits);
  const Word highest = highest_word(bits);
  for_each_vector<std::int32_t>(count, [&](auto d, std::size_t i) HWY_ATTR {
    constexpr hn::Rebind<std::int16_t, decltype(d)> d16;
    const auto held = hn::Clamp(hn::LoadU(d, values + i), hn::Set(d, lowest), hn::Set(d, highest));
    hn::StoreU(hn::DemoteTo(d16, held), d16, narrowed + i);
  });
}

void unpack(const std::uint8_t* packed, std::size_t bytes, unsigned bits, Word* words,
            std::size_t count) {
  std::size_t i = 0;
#if HWY_TARGET == HWY_AVX3_DL || HWY_TARGET == HWY_AVX2
  // Eight words fill whole bytes, so every vector finds its words in the same two lanes.
  constexpr hn::ScalableTag<std::uint32_t> du;
  constexpr hn::ScalableTag<Word> d32;
  constexpr std::uint32_t lanes = hn::MaxLanes(du);
  const auto starts = hn::Mul(hn::Iota(du, 0), hn::Set(du, bits));
  const auto shifts = hn::And(starts, hn::Set(du, 31));
  const auto low_lanes = hn::IndicesFromVec(du, hn::ShiftRight<5>(starts));
  const auto high_lanes =
      hn::IndicesFromVec(du, hn::ShiftRight<5>(hn::Add(starts, hn::Set(du, bits - 1))));
  const int spare = static_cast<int>(32 - bits);
  for (; i + lanes <= count && i * bits / 8 + lanes * sizeof(Word) <= bytes; i += lanes) {
    const auto source =
        hn::LoadU(du, reinterpret_cast<const std::uint32_t*>(packed + i * bits / 8));
    const auto low = hn::Shr(hn::TableLookupLanes(source, low_lanes), shifts);
    const auto high = hn::Shl(hn::ShiftLeft<1>(hn::TableLookupLanes(source, high_lanes)),
                              hn::Sub(hn::Set(du, 31), shifts));
    const auto raised = hn::BitCast(d32, hn::ShiftLeftSame(hn::Or(low, high), spare));
    hn::StoreU(hn::ShiftRightSame(raised, spare), d32, words + i);
  }
#endif
  std::uint64_t pending = 0;
  unsigned pending_bits = 0;
  for (std::size_t byte = i * bits / 8; i < count; ++i) {
    for (; pending_bits < bits && byte < bytes; pending_bits += 8) {
      pending |= std::uint64_t{packed[byte++]} << pending_bits;
    }
    words[i] = from_code(static_cast<std::uint32_t>(pending), bits);
    pending >>= bits;
    pending_bits -= bits;
  }
}

template <typename Digit>
HWY_INLINE void take_digits(std::span<Word> words, int bits, Digit* digits) {
  for_each_vector<Word>(words.size(), [&](auto d, std::size_t i) HWY_ATTR {
    constexpr hn::Rebind<Digit, decltype(d)> narrow;
    const auto word = hn::LoadU(d, &words[i]);
    const auto digit = hn::ShiftRightSame(hn::ShiftLeftSame(word, 32 - bits), 32 - bits);
    hn::StoreU(hn::DemoteTo(narrow, digit), narrow, digits + i);
    hn::StoreU(hn::Sub(hn::ShiftRightSame(word, bits), hn::ShiftRightSame(digit, bits)), d,
               &words[i]);
  });
}

void take_bytes(std::span<Word> words, std::int8_t* digits) { take_digits(words, 8, digits); }

void take_shorts(std::span<Word> words, unsigned bits, std::int16_t* digits) {
  take_digits(words, static_cast<int>(bits), digits);
}

/// Subtracts `Rows` rows in one pass over `values`.
template <std::size_t Rows>
HWY_INLINE void subtract_together(const float* rows, const float* factors, float* values,
                                  std::size_t columns) {
  constexpr hn::ScalableTag<float> d;
  for (std::size_t i = 0; i < columns; i += hn::MaxLanes(d)) {
    auto value = hn::Load(d, values + i);
    HWY_UNROLL(4)
    for (std::size_t row = 0; row < Rows; ++row) {
      value =
          hn::Sub(value, hn::Mul(hn::Load(d, rows + row * columns + i), hn::Set(d, factors[row])));
    }
    hn::Store(value, d, values + i);
  }
}

void subtract_rows(const float* rows, const float* factors, std::size_t row_count, float* values,
                   std::size_t columns) {
  std::size_t row = 0;
  for (; row + 4 <= row_count; row += 4) {
    subtract_together<4>(rows + row * columns, factors + row, values, columns);
  }
  for (; row < row_count; ++row) {
    subtract_together<1>(rows + row * columns, factors + row, values, columns);
  }
}

void sum_column_squares(const float* rows, std::size_t row_count, float* sums,
                        std::size_t columns) {
  constexpr hn::ScalableTag<float> d;
  for (std::size_t i = 0; i < columns; i += hn::MaxLanes(d)) {
    auto sum = hn::Zero(d);
    for (std::size_t row = 0; row < row_count; ++row) {
      const auto value = hn::Load(d, rows + row * columns + i);
      sum = hn::Add(sum, hn::Mul(value, value));
    }
    hn::Store(sum, d, sums + i);
  }
}

}  // namespace hdsim::hdc::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hdsim::hdc::kernels {

HWY_EXPORT(summarize);
WordSummary summarize(std::span<const Word> words) {
  return HWY_DYNAMIC_DISPATCH(summarize)(words.data(), words.size());
}

HWY_EXPORT(accumulate);
void accumulate(const HypervectorView& vector, std::int32_t sign, Word* words) {
  HWY_DYNAMIC_DISPATCH(accumulate)(vector, sign, words);
}

HWY_EXPORT(divide);
void divide(std::span<const Word> words, double divisor, double rounding, unsigned bits,
            Word* quotients) {
  HWY_DYNAMIC_DISPATCH(divide)(words.data(), words.size(), divisor, rounding, bits, quotients);
}

HWY_EXPORT(take_signs);
void take_signs(std::span<const Word> words, Word* signs) {
  HWY_DYNAMIC_DISPATCH(take_signs)(words.data(), words.size(), signs);
}

HWY_EXPORT(narrow);
void narrow(std::span<const std::int32_t> values, unsigned bits, std::int16_t* narrowed) {
  HWY_DYNAMIC_DISPATCH(narrow)(values.data(), values.size(), bits, narrowed);
}

HWY_EXPORT(unpack);
void unpack(std::span<const std::uint8_t> packed, unsigned bits, std::span<Word> words) {
  HWY_DYNAMIC_DISPATCH(unpack)(packed.data(), packed.size(), bits, words.data(), words.size());
}

HWY_EXPORT(take_bytes);
void take_digits(std::span<Word> words, std::int8_t* digits) {
  HWY_DYNAMIC_DISPATCH(take_bytes)(words, digits);
}

HWY_EXPORT(take_shorts);
void take_digits(std::span<Word> words, unsigned bits, std::int16_t* digits) {
  HWY_DYNAMIC_DISPATCH(take_shorts)(words, bits, digits);
}

HWY_EXPORT(subtract_rows);
void subtract_rows(const float* rows, std::span<const float> factors, std::span<float> values) {
  HWY_DYNAMIC_DISPATCH(subtract_rows)
  (rows, factors.data(), factors.size(), values.data(), values.size());
}

HWY_EXPORT(sum_column_squares);
void sum_column_squares(const float* rows, std::size_t row_count, std::span<float> sums) {
  HWY_DYNAMIC_DISPATCH(sum_column_squares)(rows, row_count, sums.data(), sums.size());
}

}  // namespace hdsim::hdc::kernels
#endif
