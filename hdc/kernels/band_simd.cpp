#include <algorithm>
#include <type_traits>

#include "hdc/kernels/band.hpp"
#include "hdc/kernels/byte_products.hpp"
#include "hdc/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "hdc/kernels/band_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "hdc/kernels/masks_inl.hpp"
#include "hdc/kernels/pairs_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hdsim::hdc::kernels::HWY_NAMESPACE {
namespace {

constexpr hn::ScalableTag<std::int16_t> d16;
using Shorts = hn::Vec<decltype(d16)>;
constexpr std::size_t vector_places = 2 * hn::MaxLanes(d16);

/// A bit a place, set where its sum is negative.
HWY_INLINE std::uint64_t negative_sums(Shorts even, Shorts odd) {
#if HWY_TARGET == HWY_SCALAR
  return negative_lanes(d16, even) | negative_lanes(d16, odd) << 1;
#else
  constexpr hn::RebindToUnsigned<decltype(d16)> du16;
  constexpr hn::Repartition<std::int8_t, decltype(d16)> d8;
  const auto high_bytes = hn::OrAnd(hn::ShiftRight<8>(hn::BitCast(du16, even)),
                                    hn::BitCast(du16, odd), hn::Set(du16, 0xff00));
  return negative_lanes(d8, hn::BitCast(d8, high_bytes));
#endif
}

HWY_INLINE void store_sums(Shorts even, Shorts odd, std::int32_t* sums) {
  constexpr hn::ScalableTag<std::int32_t> d32;
  constexpr hn::Rebind<std::int16_t, decltype(d32)> half;
  std::array<std::int16_t, vector_places> in_order;
  hn::StoreInterleaved2(even, odd, d16, in_order.data());
  HWY_UNROLL(4)
  for (std::size_t place = 0; place < vector_places; place += hn::MaxLanes(d32)) {
    hn::StoreU(hn::PromoteTo(d32, hn::LoadU(half, &in_order[place])), d32, sums + place);
  }
}

/// Samples that share each load of the signs, as unsigned bytes.
template <std::size_t Samples>
struct Tile {
  const std::uint8_t* inputs;
  std::size_t stride;

  /// Adds the features from `first`, times a line.
  HWY_INLINE void add(Shorts (&sums)[Samples], std::size_t first, const std::int16_t* line) const {
    const Shorts signs = hn::Load(d16, line);
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < Samples; ++i) {
      const auto* pairs = reinterpret_cast<const std::int16_t*>(inputs + i * stride + first);
      sums[i] = hn::Add(sums[i], multiply_bytes(hn::LoadU(d16, pairs), signs));
    }
  }

  HWY_INLINE void add_window(Shorts (&sums)[Samples], std::size_t first, const std::int16_t* line,
                             std::size_t lines) const {
    constexpr std::size_t unrolled = 3;
    for (; lines >= unrolled;
         lines -= unrolled, first += 2 * unrolled, line += unrolled * Band::line_lanes) {
      HWY_UNROLL(3)
      for (std::size_t i = 0; i < unrolled; ++i) {
        add(sums, first + 2 * i, line + i * Band::line_lanes);
      }
    }
    for (std::size_t i = 0; i < lines; ++i) {
      add(sums, first + 2 * i, line + i * Band::line_lanes);
    }
  }

  /// The places that one vector of a block covers. A lane may wrap on the way to its sum.
  HWY_INLINE void sum(const Band::Shape& band, const std::int16_t* biases, std::size_t first,
                      Shorts (&even)[Samples], Shorts (&odd)[Samples]) const {
    const std::int16_t* line = biases + 2 * Band::line_lanes;
    HWY_UNROLL(4)
    for (Shorts& sum : even) {
      sum = hn::Load(d16, biases);
    }
    add_window(even, first, line, band.window_lines());
    line += band.window_lines() * Band::line_lanes;
    const Shorts odd_bias = hn::Load(d16, biases + Band::line_lanes);
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < Samples; ++i) {
      odd[i] = band.slides ? hn::Add(even[i], odd_bias) : odd_bias;
    }
    if (band.slides) {
      add(odd, first, line);
      add(odd, first + band.window, line + Band::line_lanes);
    } else {
      add_window(odd, first + 1, line, band.window_lines());
    }
  }

  /// `Output` is a sum, or a word of signs.
  template <typename Output>
  HWY_INLINE void sweep(const Band::Shape band, const std::int16_t* lines, Output* output) const {
    constexpr bool signs_only = std::is_same_v<Output, std::uint64_t>;
    const std::size_t blocks = ceil_div(band.places, 64);
    const std::size_t advance = 64 % band.features;
    std::size_t feature = band.first_feature % band.features;
    for (std::size_t block = 0; block < blocks; ++block) {
      std::uint64_t negative[Samples] = {};
      HWY_UNROLL(2)
      for (std::size_t place = 0; place < 64; place += vector_places) {
        Shorts even[Samples];
        Shorts odd[Samples];
        sum(band, lines + place / 2, feature + place, even, odd);
        HWY_UNROLL(4)
        for (std::size_t i = 0; i < Samples; ++i) {
          if constexpr (signs_only) {
            negative[i] |= negative_sums(even[i], odd[i]) << place;
            output[i * blocks + block] = ~negative[i];
          } else {
            store_sums(even[i], odd[i], output + (i * blocks + block) * 64 + place);
          }
        }
      }
      lines += band.block_lines() * Band::line_lanes;
      feature += advance;
      feature -= feature >= band.features ? band.features : 0;
    }
  }
};

template <typename Output>
void project(const Band::Shape& band, const std::int16_t* lines, std::span<const Feature> samples,
             Output* output, std::size_t output_stride) {
  constexpr std::size_t tile = 4;
  // A sample repeats for as far as a block that starts at its last feature reads.
  const std::size_t stride = padded(band.features + 64 + band.window + 2);
  const Scratch<std::uint8_t> inputs(tile * stride);
  while (!samples.empty()) {
    const std::size_t together = samples.size() >= tile * band.features ? tile : 1;
    for (std::size_t i = 0; i < together; ++i) {
      for (std::size_t filled = 0; filled < stride; filled += band.features) {
        kernels::offset_features(samples.first(std::min(band.features, stride - filled)),
                                 inputs.data() + i * stride + filled);
      }
      samples = samples.subspan(band.features);
    }
    if (together == tile) {
      Tile<tile>{inputs.data(), stride}.sweep(band, lines, output);
    } else {
      Tile<1>{inputs.data(), stride}.sweep(band, lines, output);
    }
    output += together * output_stride;
  }
}

}  // namespace

void band_sums(const Band::Shape& band, const std::int16_t* lines, std::span<const Feature> samples,
               std::int32_t* sums) {
  project(band, lines, samples, sums, padded(band.places));
}

void band_signs(const Band::Shape& band, const std::int16_t* lines,
                std::span<const Feature> samples, std::uint64_t* signs) {
  project(band, lines, samples, signs, padded(band.places) / 64);
}

}  // namespace hdsim::hdc::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hdsim::hdc::kernels {

void Band::set_window(std::size_t place, std::span<const std::int8_t> signs) {
  const auto lane = [&](std::size_t line) -> std::int16_t& {
    return lines_[(place / 64 * shape_.block_lines() + line) * line_lanes + place % 64 / 2];
  };
  const std::size_t phase = place % 2;
  const auto put = [&](std::size_t line, std::size_t byte, int sign) {
    lane(line) = static_cast<std::int16_t>(lane(line) | (sign & 0xff) << (8 * byte));
    lane(phase) = static_cast<std::int16_t>(lane(phase) - sign * feature_offset);
  };
  const std::size_t first_line = 2 + phase * shape_.window_lines();
  if (shape_.slides && phase == 1) {
    put(first_line, 0, -static_cast<std::int8_t>(lane(2)));
    put(first_line + 1, 0, signs.back());
    return;
  }
  for (std::size_t term = 0; term < signs.size(); ++term) {
    put(first_line + term / 2, term % 2, signs[term]);
  }
}

HWY_EXPORT(band_sums);
void Band::sums(std::span<const Feature> samples, std::int32_t* sums) const {
  HWY_DYNAMIC_DISPATCH(band_sums)(shape_, lines_.data(), samples, sums);
}

HWY_EXPORT(band_signs);
void Band::signs(std::span<const Feature> samples, std::uint64_t* signs) const {
  HWY_DYNAMIC_DISPATCH(band_signs)(shape_, lines_.data(), samples, signs);
}

}  // namespace hdsim::hdc::kernels
#endif
