#include <algorithm>
#include <bit>
#include <cstring>

#include "hdc/kernels/bitwise.hpp"
#include "hdc/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "hdc/kernels/bitwise_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "hdc/kernels/masks_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hdsim::hdc::kernels::HWY_NAMESPACE {

using WordTag = hn::ScalableTag<std::uint64_t>;
using WordVector = hn::Vec<WordTag>;
constexpr WordTag d64;
constexpr std::size_t word_lanes = hn::MaxLanes(d64);
constexpr std::size_t vector_bits = word_lanes * 64;

/// The vector that starts at bit `first`, a multiple of 8, of a string with any alignment.
HWY_INLINE WordVector vector_at(const std::uint8_t* bits, std::size_t first) {
  return hn::LoadU(d64, reinterpret_cast<const std::uint64_t*>(bits + first / 8));
}

/// Up to 64 bits from `first`, a multiple of 8, reading nothing from bit `count` on.
HWY_INLINE std::uint64_t word_at(const std::uint8_t* bits, std::size_t first, std::size_t count) {
  std::uint64_t word = 0;
  if (count - first >= 64) {
    std::memcpy(&word, bits + first / 8, sizeof word);
    return word;
  }
  if (count >= 64) {
    const std::size_t end = (count + 7) / 8;
    std::memcpy(&word, bits + end - sizeof word, sizeof word);
    word >>= first + 64 - 8 * end;
  }
  for (std::size_t bit = 0; count < 64 && bit < count; bit += 8) {
    word |= std::uint64_t{bits[bit / 8]} << bit;
  }
  return word & ((std::uint64_t{1} << (count - first)) - 1);
}

HWY_INLINE std::uint64_t sum_of(WordVector lanes) {
  return hn::GetLane(hn::SumOfLanes(d64, lanes));
}

std::uint64_t hamming(const std::uint8_t* a, const std::uint8_t* b, std::size_t count) {
  WordVector counts = hn::Zero(d64);
  std::size_t bit = 0;
  for (; bit + vector_bits <= count; bit += vector_bits) {
    counts = hn::Add(counts, count_bits(hn::Xor(vector_at(a, bit), vector_at(b, bit))));
  }
  if (const std::size_t end = count / 64 * 64; bit > 0 && bit < end) {
    // A last vector ends with the whole words, and masks those that the one before has counted.
    const std::size_t last = end - vector_bits;
    const WordVector differing = hn::Xor(vector_at(a, last), vector_at(b, last));
    const auto counted = hn::FirstN(d64, (bit - last) / 64);
    counts = hn::Add(counts, count_bits(hn::IfThenZeroElse(counted, differing)));
    bit = end;
  }
  std::uint64_t distance = sum_of(counts);
  for (; bit < count; bit += 64) {
    distance += hwy::PopCount(word_at(a, bit, count) ^ word_at(b, bit, count));
  }
  return distance;
}

std::int64_t masked_dot(const std::uint8_t* a, const std::uint8_t* b, const std::uint8_t* dropped,
                        std::size_t count) {
  // From all agreeing, a disagreement costs 2 and a dropped bit 1.
  WordVector costs = hn::Zero(d64);
  std::size_t bit = 0;
  for (; bit + vector_bits <= count; bit += vector_bits) {
    const WordVector skipped = vector_at(dropped, bit);
    const WordVector differing = hn::AndNot(skipped, hn::Xor(vector_at(a, bit), vector_at(b, bit)));
    costs = hn::Add(costs, hn::Add(hn::ShiftLeft<1>(count_bits(differing)), count_bits(skipped)));
  }
  std::uint64_t cost = sum_of(costs);
  for (; bit < count; bit += 64) {
    const std::uint64_t skipped = word_at(dropped, bit, count);
    const std::uint64_t differing = ~skipped & (word_at(a, bit, count) ^ word_at(b, bit, count));
    cost += 2 * hwy::PopCount(differing) + hwy::PopCount(skipped);
  }
  return static_cast<std::int64_t>(count - cost);
}

void hamming_rows(const std::uint64_t* query, std::size_t words, const std::uint64_t* rows,
                  std::uint32_t* distances, std::size_t row_count) {
  if (words < word_lanes) {
    for (std::size_t row = 0; row < row_count; ++row) {
      distances[row] = static_cast<std::uint32_t>(
          hamming(bytes_of({query, words}).data(), bytes_of({rows + row * words, words}).data(),
                  words * 64));
    }
    return;
  }
  // A row's last vector ends with it, and masks the lanes that the one before has counted.
  const std::size_t last = words - word_lanes;
  const auto counted = hn::FirstN(d64, (word_lanes - words % word_lanes) % word_lanes);
  const WordVector query_end = hn::LoadU(d64, query + last);
  for (std::size_t row = 0; row < row_count; ++row, rows += words) {
    WordVector counts =
        count_bits(hn::IfThenZeroElse(counted, hn::Xor(query_end, hn::LoadU(d64, rows + last))));
    for (std::size_t word = 0; word < last; word += word_lanes) {
      counts = hn::Add(
          counts, count_bits(hn::Xor(hn::LoadU(d64, query + word), hn::LoadU(d64, rows + word))));
    }
    distances[row] = static_cast<std::uint32_t>(sum_of(counts));
  }
}

void pack_signs(const std::int32_t* values, std::size_t count, std::uint64_t* signs) {
  constexpr hn::ScalableTag<std::int32_t> d32;
  std::size_t first = 0;
  for (; first + 64 <= count; first += 64) {
    std::uint64_t negative = 0;
    HWY_UNROLL(8)
    for (std::size_t bit = 0; bit < 64; bit += hn::MaxLanes(d32)) {
      negative |= negative_lanes(d32, hn::LoadU(d32, values + first + bit)) << bit;
    }
    signs[first / 64] = ~negative;
  }
  if (first < count) {
    std::uint64_t word = 0;
    for (std::size_t bit = 0; first + bit < count; ++bit) {
      word |= static_cast<std::uint64_t>(values[first + bit] >= 0) << bit;
    }
    signs[first / 64] = word;
  }
}

void spread_bits(const std::uint64_t* bits, std::size_t words, std::uint8_t* bytes) {
  constexpr hn::ScalableTag<std::uint8_t> d8;
  for (std::size_t bit = 0; bit < words * 64; bit += hn::MaxLanes(d8)) {
    hn::StoreU(hn::IfThenElseZero(mask_at(d8, bits, bit), hn::Set(d8, 1)), d8, bytes + bit);
  }
}

/// Adds 2^Depth bit vectors, ID xor level, into the counters' low planes with a tree of carry-save
/// adders, and returns the carry out.
template <unsigned Depth>
HWY_INLINE WordVector add_features(WordVector* planes, const std::uint64_t* ids,
                                   const std::uint64_t* levels, const std::uint16_t* level_words) {
  if constexpr (Depth == 0) {
    return hn::Xor(hn::Load(d64, ids), hn::Load(d64, levels + *level_words));
  } else {
    constexpr std::size_t half = std::size_t{1} << (Depth - 1);
    const WordVector a = add_features<Depth - 1>(planes, ids, levels, level_words);
    const WordVector b = add_features<Depth - 1>(planes, ids + half * IdLevelSlabs::slab_words,
                                                 levels, level_words + half);
    const WordVector before = planes[Depth - 1];
    planes[Depth - 1] = hn::Xor3(a, b, before);
    return hn::Or(hn::And(a, b), hn::And(before, hn::Xor(a, b)));
  }
}

/// Bit p of a counter a dimension of a slab.
struct CounterPlanes {
  static constexpr unsigned low = std::countr_zero(IdLevelSlabs::feature_group);
  alignas(64) std::uint64_t words[32][IdLevelSlabs::slab_words];
  unsigned count;
};

/// Counts, for each dimension of a slab, the features whose ID and level differ.
HWY_INLINE void count_differences(const std::uint64_t* ids, std::size_t id_rows,
                                  const std::uint64_t* levels, const std::uint16_t* level_words,
                                  CounterPlanes& planes) {
  const unsigned count = planes.count;
  for (std::size_t word = 0; word < IdLevelSlabs::slab_words; word += word_lanes) {
    WordVector low[CounterPlanes::low];
    HWY_UNROLL(8)
    for (WordVector& plane : low) {
      plane = hn::Zero(d64);
    }
    for (unsigned plane = CounterPlanes::low; plane < count; ++plane) {
      hn::Store(hn::Zero(d64), d64, planes.words[plane] + word);
    }
    for (std::size_t row = 0; row < id_rows; row += IdLevelSlabs::feature_group) {
      WordVector carry = add_features<CounterPlanes::low>(
          low, ids + row * IdLevelSlabs::slab_words + word, levels + word, level_words + row);
      for (unsigned plane = CounterPlanes::low; plane < count; ++plane) {
        const WordVector before = hn::Load(d64, planes.words[plane] + word);
        hn::Store(hn::Xor(before, carry), d64, planes.words[plane] + word);
        carry = hn::And(before, carry);
      }
    }
    HWY_UNROLL(8)
    for (unsigned plane = 0; plane < CounterPlanes::low; ++plane) {
      hn::Store(low[plane], d64, planes.words[plane] + word);
    }
  }
}

/// Writes agreements less differences for `dimensions` counters, a multiple of 64.
HWY_INLINE void read_counters(const CounterPlanes& planes, std::size_t features,
                              std::size_t dimensions, std::int32_t* sums) {
  constexpr hn::ScalableTag<std::uint8_t> d8;
  constexpr hn::ScalableTag<std::int32_t> d32;
  constexpr hn::Rebind<std::uint8_t, decltype(d32)> quarter;
  alignas(64) std::uint8_t digits[IdLevelSlabs::slab_bits];
  // Eight planes at a time become a byte of each counter.
  for (unsigned lowest = 0; lowest < planes.count; lowest += 8) {
    for (std::size_t first = 0; first < dimensions; first += hn::MaxLanes(d8)) {
      auto bytes = hn::Zero(d8);
      for (unsigned plane = std::min(lowest + 8, planes.count); plane-- > lowest;) {
        bytes = hn::Sub(hn::Add(bytes, bytes),
                        hn::VecFromMask(d8, mask_at(d8, planes.words[plane], first)));
      }
      hn::Store(bytes, d8, digits + first);
    }
    for (std::size_t first = 0; first < dimensions; first += hn::MaxLanes(d32)) {
      const auto before = lowest == 0 ? hn::Set(d32, static_cast<std::int32_t>(features))
                                      : hn::LoadU(d32, sums + first);
      const auto digit = hn::PromoteTo(d32, hn::Load(quarter, digits + first));
      hn::StoreU(hn::Sub(before, hn::ShiftLeftSame(digit, static_cast<int>(lowest) + 1)), d32,
                 sums + first);
    }
  }
}

void sum_id_level(const IdLevelSlabs& slabs, const std::uint16_t* level_words, std::size_t samples,
                  std::int32_t* sums) {
  CounterPlanes planes;
  planes.count = static_cast<unsigned>(std::bit_width(slabs.features));
  for (std::size_t first = 0; first < slabs.padded_dimensions; first += IdLevelSlabs::slab_bits) {
    const std::size_t dimensions =
        std::min(IdLevelSlabs::slab_bits, slabs.padded_dimensions - first);
    for (std::size_t sample = 0; sample < samples; ++sample) {
      count_differences(slabs.ids + first / 64 * slabs.id_rows, slabs.id_rows,
                        slabs.levels + first / 64 * slabs.level_rows,
                        level_words + sample * slabs.id_rows, planes);
      read_counters(planes, slabs.features, dimensions,
                    sums + sample * slabs.padded_dimensions + first);
    }
  }
}

}  // namespace hdsim::hdc::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hdsim::hdc::kernels {

HWY_EXPORT(hamming);
std::uint64_t hamming(const std::uint8_t* a, const std::uint8_t* b, std::size_t count) {
  return HWY_DYNAMIC_DISPATCH(hamming)(a, b, count);
}

HWY_EXPORT(masked_dot);
std::int64_t masked_dot(const std::uint8_t* a, const std::uint8_t* b, const std::uint8_t* dropped,
                        std::size_t count) {
  return HWY_DYNAMIC_DISPATCH(masked_dot)(a, b, dropped, count);
}

HWY_EXPORT(hamming_rows);
void hamming_rows(std::span<const std::uint64_t> query, const std::uint64_t* rows,
                  std::span<std::uint32_t> distances) {
  HWY_DYNAMIC_DISPATCH(hamming_rows)
  (query.data(), query.size(), rows, distances.data(), distances.size());
}

HWY_EXPORT(pack_signs);
void pack_signs(std::span<const std::int32_t> values, std::uint64_t* signs) {
  HWY_DYNAMIC_DISPATCH(pack_signs)(values.data(), values.size(), signs);
}

HWY_EXPORT(spread_bits);
void spread_bits(std::span<const std::uint64_t> bits, std::uint8_t* bytes) {
  HWY_DYNAMIC_DISPATCH(spread_bits)(bits.data(), bits.size(), bytes);
}

HWY_EXPORT(sum_id_level);
void sum_id_level(const IdLevelSlabs& slabs, std::span<const std::uint16_t> level_words,
                  std::int32_t* sums) {
  HWY_DYNAMIC_DISPATCH(sum_id_level)
  (slabs, level_words.data(), level_words.size() / slabs.id_rows, sums);
}

}  // namespace hdsim::hdc::kernels
#endif
