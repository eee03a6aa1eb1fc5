#include <algorithm>
#include <array>
#include <cstring>

#include "hdc/kernels/scores.hpp"
#include "hdc/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "hdc/kernels/scores_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "hdc/kernels/masks_inl.hpp"
#include "hdc/kernels/pairs_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hdsim::hdc::kernels::HWY_NAMESPACE {
namespace {

template <typename Elements>
HWY_INLINE Score score_vectors([[maybe_unused]] const std::byte* words,
                               [[maybe_unused]] std::size_t count,
                               [[maybe_unused]] const Elements& elements) {
#if HWY_TARGET == HWY_SCALAR
  return {};
#else
  constexpr hn::ScalableTag<Word> d32;
  constexpr hn::ScalableTag<std::int64_t> d64;
  constexpr hn::ScalableTag<std::uint64_t> du64;
  const auto odd = [=](auto lanes) HWY_ATTR {
    return hn::BitCast(d32, hn::ShiftRight<32>(hn::BitCast(du64, lanes)));
  };
  auto dots = hn::Zero(d64);
  auto wrapped = hn::Zero(du64);  // The squares overflow, so their high halves are summed too.
  auto high_halves = hn::Zero(du64);
  for (std::size_t i = 0; i < count; i += hn::MaxLanes(d32)) {
    const auto word = hn::LoadU(d32, reinterpret_cast<const Word*>(words + i * sizeof(Word)));
    const auto element = elements(d32, i);
    dots = hn::Add(dots, hn::Add(hn::MulEven(word, element), hn::MulEven(odd(word), odd(element))));
    const auto squares = hn::Add(hn::BitCast(du64, hn::MulEven(word, word)),
                                 hn::BitCast(du64, hn::MulEven(odd(word), odd(word))));
    wrapped = hn::Add(wrapped, squares);
    high_halves = hn::Add(high_halves, hn::ShiftRight<32>(squares));
  }
  const std::uint64_t high = hn::GetLane(hn::SumOfLanes(du64, high_halves));
  return {hn::GetLane(hn::SumOfLanes(d64, dots)),
          (UInt128{high} << 32) + (hn::GetLane(hn::SumOfLanes(du64, wrapped)) - (high << 32))};
#endif
}

#if HWY_TARGET == HWY_AVX3_DL || HWY_TARGET == HWY_AVX2
/// Sixteen words of up to a byte lie within 16 bytes. A shuffle brings each one's two bytes to a
/// lane, a product raises it to the top, and a shift lowers it with its sign.
class NarrowWords {
 public:
  static constexpr std::size_t lanes = 16;
  static constexpr hn::CappedTag<std::int16_t, lanes> d16{};
  static constexpr hn::Repartition<std::uint8_t, decltype(d16)> d8{};
  using Shorts = hn::Vec<decltype(d16)>;

  HWY_INLINE NarrowWords(std::span<const std::uint8_t> packed, unsigned bits)
      : packed_(packed), bits_(bits), spare_bits_(static_cast<int>(16 - bits)) {
    const Shorts starts = hn::Mul(hn::Iota(d16, 0), hn::Set(d16, static_cast<std::int16_t>(bits)));
    const Shorts pairs = hn::Mul(hn::ShiftRight<3>(starts), hn::Set(d16, 0x0101));
    bytes_ = hn::BitCast(d8, hn::Add(pairs, hn::Set(d16, 0x0100)));
    static constexpr std::array<std::uint8_t, 16> powers{128, 64, 32, 16, 8, 4, 2, 1};
    const Shorts below = hn::Or(hn::And(starts, hn::Set(d16, 7)), hn::Set(d16, 0x0800));
    const auto raises =
        hn::TableLookupBytes(hn::LoadDup128(d8, powers.data()), hn::BitCast(d8, below));
    factors_ = hn::ShiftLeftSame(hn::BitCast(d16, raises), spare_bits_ - 7);
  }

  /// Those from `first`. Near the end it loads from earlier on, and so never reads past it.
  template <bool NearEnd>
  [[nodiscard]] HWY_INLINE Shorts at(std::size_t first) const {
    const std::size_t byte = first / 8 * bits_;
    const std::size_t from = NearEnd ? std::min(byte, packed_.size() - lanes) : byte;
    const auto places = hn::Add(bytes_, hn::Set(d8, static_cast<std::uint8_t>(byte - from)));
    const auto pairs = hn::TableLookupBytes(hn::LoadDup128(d8, &packed_[from]),
                                            hn::And(places, hn::Set(d8, lanes - 1)));
    return hn::ShiftRightSame(hn::Mul(hn::BitCast(d16, pairs), factors_), spare_bits_);
  }

  /// `elements` gives the query's from an index, and is told how many of them there are.
  template <typename Elements>
  [[nodiscard]] HWY_INLINE Score score(std::size_t count, const Elements& elements) const {
    constexpr hn::Repartition<std::int32_t, decltype(d16)> d32;
    constexpr std::size_t piece = 128 * lanes;  // Its sums fit their lanes.
    const std::size_t far_from_end =
        std::min(count / lanes, (packed_.size() - lanes) / (lanes / 8 * bits_)) * lanes;
    Score score;
    for (std::size_t i = 0; i < count;) {
      const std::size_t end = std::min(i + piece, count);
      auto dots = hn::Zero(d32);
      auto norms = hn::Zero(d32);
      const auto add = [&](Shorts words, Shorts element) HWY_ATTR {
        dots = hn::Add(dots, multiply_shorts(d32, words, element));
        norms = hn::Add(norms, multiply_shorts(d32, words, words));
      };
      for (const std::size_t stop = std::min(end, far_from_end); i < stop; i += lanes) {
        add(at<false>(i), elements(i, lanes));
      }
      for (; i < end; i += lanes) {
        const std::size_t left = std::min(end - i, lanes);
        add(hn::IfThenElseZero(hn::FirstN(d16, left), at<true>(i)), elements(i, left));
      }
      score.dot += wide_sum(d32, dots);
      score.norm += static_cast<std::uint64_t>(wide_sum(d32, norms));
    }
    return score;
  }

 private:
  std::span<const std::uint8_t> packed_;
  unsigned bits_;
  int spare_bits_;
  hn::Vec<decltype(d8)> bytes_;
  Shorts factors_;
};
#endif

/// Multiplies `Rows` rows by `Queries` queries over `count` columns, with every sum in a register.
template <std::size_t Rows, std::size_t Queries>
HWY_INLINE void multiply_tile(const std::int16_t* rows, const std::int16_t* queries,
                              std::size_t length, std::size_t count, std::int64_t* dots,
                              std::size_t dot_stride) {
  constexpr hn::ScalableTag<std::int16_t> d16;
  constexpr hn::ScalableTag<std::int32_t> d32;
  hn::Vec<decltype(d32)> sums[Rows * Queries];
  HWY_UNROLL(8)
  for (auto& sum : sums) {
    sum = hn::Zero(d32);
  }
  for (std::size_t column = 0; column < count; column += hn::MaxLanes(d16)) {
    HWY_UNROLL(8)
    for (std::size_t i = 0; i < Rows * Queries; ++i) {
      sums[i] =
          hn::Add(sums[i], multiply_shorts(d32, hn::Load(d16, rows + i % Rows * length + column),
                                           hn::Load(d16, queries + i / Rows * length + column)));
    }
  }
  HWY_UNROLL(8)
  for (std::size_t i = 0; i < Rows * Queries; ++i) {
    dots[i / Rows * dot_stride + i % Rows] += wide_sum(d32, sums[i]);
  }
}

template <std::size_t Rows>
HWY_INLINE void multiply_by_queries(const std::int16_t* rows, ShortRows queries, std::size_t length,
                                    std::size_t count, std::int64_t* dots, std::size_t dot_stride) {
  std::size_t query = 0;
  for (; query + 4 <= queries.count; query += 4) {
    multiply_tile<Rows, 4>(rows, queries.values + query * length, length, count,
                           dots + query * dot_stride, dot_stride);
  }
  for (; query < queries.count; ++query) {
    multiply_tile<Rows, 1>(rows, queries.values + query * length, length, count,
                           dots + query * dot_stride, dot_stride);
  }
}

}  // namespace

Score score_words(const HypervectorView& query, std::size_t first,
                  std::span<const std::byte> words) {
  constexpr std::size_t lanes = hn::MaxLanes(hn::ScalableTag<Word>());
  const std::size_t count = words.size() / sizeof(Word);
  const std::size_t whole = lanes > 1 ? count / lanes * lanes : 0;
  const auto signs = [first, bits = query.signs.data()](auto d, std::size_t i) HWY_ATTR {
    return hn::IfThenElse(mask_at(d, bits, first + i), hn::Set(d, 1), hn::Set(d, -1));
  };
  const auto values = [first, all = query.values.data()](auto d, std::size_t i) HWY_ATTR {
    return hn::PromoteTo(d, hn::LoadU(hn::Rebind<std::int16_t, decltype(d)>(), all + first + i));
  };
  Score score = query.binary() ? score_vectors(words.data(), whole, signs)
                               : score_vectors(words.data(), whole, values);
  for (std::size_t i = whole; i < count; ++i) {
    Word word = 0;
    std::memcpy(&word, &words[i * sizeof word], sizeof word);
    score.dot += std::int64_t{word} * query[first + i];
    score.norm += static_cast<std::uint64_t>(std::int64_t{word} * word);
  }
  return score;
}

std::optional<Score> score_narrow([[maybe_unused]] const HypervectorView& query,
                                  [[maybe_unused]] std::span<const std::uint8_t> packed,
                                  [[maybe_unused]] unsigned bits) {
#if HWY_TARGET == HWY_AVX3_DL || HWY_TARGET == HWY_AVX2
  if (bits > 1 && bits <= 8 && packed.size() >= NarrowWords::lanes) {
    constexpr auto d16 = NarrowWords::d16;
    const auto signs = [=, all = query.signs.data()](std::size_t i,
                                                     std::size_t /*count*/) HWY_ATTR {
      std::int16_t sixteen = 0;
      std::memcpy(&sixteen, reinterpret_cast<const std::uint8_t*>(all) + i / 8, sizeof sixteen);
      static constexpr std::array<std::int16_t, NarrowWords::lanes> own_bit{
          1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, -32768};
      const auto is_clear =
          hn::Eq(hn::And(hn::Set(d16, sixteen), hn::LoadU(d16, own_bit.data())), hn::Zero(d16));
      return hn::Or(hn::VecFromMask(d16, is_clear), hn::Set(d16, 1));
    };
    const auto values = [=, all = query.values.data()](std::size_t i, std::size_t count) HWY_ATTR {
      if (count == NarrowWords::lanes) {
        return hn::LoadU(d16, all + i);
      }
      std::array<std::int16_t, NarrowWords::lanes> last{};
      std::copy_n(all + i, count, last.begin());
      return hn::LoadU(d16, last.data());
    };
    const NarrowWords words(packed, bits);
    return query.binary() ? words.score(query.dimensions, signs)
                          : words.score(query.dimensions, values);
  }
#endif
  return std::nullopt;
}

void multiply_rows(ShortRows rows, ShortRows queries, std::size_t length, std::int64_t* dots) {
  // The sums of so many columns fit their lanes, and the queries' share stays in the nearest cache.
  constexpr std::size_t piece =
      ((1U << (32 - max_factor_bits)) - 1) * hn::MaxLanes(hn::ScalableTag<std::int16_t>());
  for (std::size_t column = 0; column < length; column += piece) {
    const std::size_t count = std::min(piece, length - column);
    const ShortRows share{queries.values + column, queries.count};
    const std::int16_t* first = rows.values + column;
    std::size_t row = 0;
    for (; row + 2 <= rows.count; row += 2) {
      multiply_by_queries<2>(first + row * length, share, length, count, dots + row, rows.count);
    }
    if (row < rows.count) {
      multiply_by_queries<1>(first + row * length, share, length, count, dots + row, rows.count);
    }
  }
}

}  // namespace hdsim::hdc::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hdsim::hdc::kernels {

HWY_EXPORT(score_words);
Score score_words(const HypervectorView& query, std::size_t first,
                  std::span<const std::byte> words) {
  return HWY_DYNAMIC_DISPATCH(score_words)(query, first, words);
}

HWY_EXPORT(score_narrow);
std::optional<Score> score_narrow(const HypervectorView& query,
                                  std::span<const std::uint8_t> packed, unsigned bits) {
  return HWY_DYNAMIC_DISPATCH(score_narrow)(query, packed, bits);
}

HWY_EXPORT(multiply_rows);
void multiply_rows(ShortRows rows, ShortRows queries, std::size_t length, std::int64_t* dots) {
  HWY_DYNAMIC_DISPATCH(multiply_rows)(rows, queries, length, dots);
}

}  // namespace hdsim::hdc::kernels
#endif
