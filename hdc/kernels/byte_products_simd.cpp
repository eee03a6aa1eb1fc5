#include <algorithm>
#include <cstring>
#include <type_traits>

#include "hdc/kernels/byte_products.hpp"
#include "hdc/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "hdc/kernels/byte_products_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "hdc/kernels/masks_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hdsim::hdc::kernels::HWY_NAMESPACE {

using QuadTag = hn::ScalableTag<Quad>;
using Quads = hn::Vec<QuadTag>;
constexpr QuadTag d32;
constexpr std::size_t lanes = hn::MaxLanes(d32);

/// Adds to each lane of `sums` the four products of its unsigned `inputs` and signed `weights`.
HWY_INLINE Quads multiply_add(Quads inputs, Quads weights, Quads sums) {
#if HWY_TARGET == HWY_AVX3_DL
  // Highway checks the CPU for this instruction but has no operation for it, nor lets the
  // intrinsic compile.
  asm("vpdpbusd %2, %1, %0" : "+v"(sums.raw) : "v"(inputs.raw), "v"(weights.raw));
  return sums;
#elif HWY_TARGET == HWY_SCALAR
  for (int shift = 0; shift < 32; shift += 8) {
    sums.raw += ((inputs.raw >> shift) & 0xff) * static_cast<std::int8_t>(weights.raw >> shift);
  }
  return sums;
#else
  constexpr hn::Repartition<std::int16_t, QuadTag> d16;
  constexpr hn::Repartition<std::uint16_t, QuadTag> du16;
  const auto pairs = hn::BitCast(d16, weights);
  const auto even_inputs = hn::And(hn::BitCast(d16, inputs), hn::Set(d16, 0xff));
  const auto odd_inputs = hn::BitCast(d16, hn::ShiftRight<8>(hn::BitCast(du16, inputs)));
  Quads spill = hn::Zero(d32);
  Quads products = hn::ReorderWidenMulAccumulate(
      d32, even_inputs, hn::ShiftRight<8>(hn::ShiftLeft<8>(pairs)), hn::Zero(d32), spill);
  products =
      hn::ReorderWidenMulAccumulate(d32, odd_inputs, hn::ShiftRight<8>(pairs), products, spill);
  return hn::Add(sums, hn::RearrangeToOddPlusEven(products, spill));
#endif
}

/// Multiplies two vectors of rows, from `row`, by the inputs: `Tile` at a time, with every sum in a
/// register, and then the rest in smaller tiles.
template <std::size_t Tile>
HWY_INLINE void multiply_rows(const Panels& panels, std::size_t row, const std::uint8_t* inputs,
                              std::size_t input_stride, std::size_t count, std::int32_t* products) {
  constexpr std::size_t panel_rows = ByteMatrix::panel_rows;
  const std::size_t product_stride = padded(panels.rows);
  const Quad* weights = panels.quads + row / panel_rows * panels.panel_stride + row % panel_rows;
  for (; count >= Tile; count -= Tile) {
    Quads left[Tile];
    Quads right[Tile];
    HWY_UNROLL(8)
    for (std::size_t i = 0; i < Tile; ++i) {
      left[i] = hn::Load(d32, panels.biases + row);
      right[i] = hn::Load(d32, panels.biases + row + lanes);
    }
    for (std::size_t step = 0; step < panels.steps; ++step) {
      const Quads left_weights = hn::Load(d32, weights + step * panel_rows);
      const Quads right_weights = hn::Load(d32, weights + step * panel_rows + lanes);
      HWY_UNROLL(8)
      for (std::size_t i = 0; i < Tile; ++i) {
        Quad input = 0;
        std::memcpy(&input, inputs + i * input_stride + step * sizeof input, sizeof input);
        left[i] = multiply_add(hn::Set(d32, input), left_weights, left[i]);
        right[i] = multiply_add(hn::Set(d32, input), right_weights, right[i]);
      }
    }
    HWY_UNROLL(8)
    for (std::size_t i = 0; i < Tile; ++i) {
      hn::StoreU(left[i], d32, products + i * product_stride + row);
      hn::StoreU(right[i], d32, products + i * product_stride + row + lanes);
    }
    inputs += Tile * input_stride;
    products += Tile * product_stride;
  }
  if constexpr (Tile > 1) {
    multiply_rows<Tile / 2>(panels, row, inputs, input_stride, count, products);
  }
}

void multiply_panels(const Panels& panels, const std::uint8_t* inputs, std::size_t input_stride,
                     std::size_t input_count, std::int32_t* products) {
  constexpr std::size_t tile = HWY_TARGET == HWY_AVX3_DL ? 8 : 4;  // 32 registers, or 16.
  for (std::size_t row = 0; row < panels.rows; row += 2 * lanes) {
    multiply_rows<tile>(panels, row, inputs, input_stride, input_count, products);
  }
}

/// Makes quad i hold the features i to i + 3 of a sample that repeats, each plus `feature_offset`.
/// `count` is a multiple of 64, and `repeated` has room for 3 more.
HWY_INLINE void slide_quads(const Feature* sample, std::size_t features, std::uint8_t* repeated,
                            Quad* quads, std::size_t count) {
  for (std::size_t filled = 0; filled < count + 3; filled += features) {
    std::memcpy(repeated + filled, sample, std::min(features, count + 3 - filled));
  }
  constexpr hn::Rebind<std::uint8_t, QuadTag> d8;
  for (std::size_t i = 0; i < count; i += lanes) {
    Quads quad = hn::Set(d32, static_cast<Quad>(0x01010101U * feature_offset));
    HWY_UNROLL(4)
    for (int byte = 0; byte < 4; ++byte) {
      quad = hn::Xor(quad, hn::ShiftLeftSame(hn::PromoteTo(d32, hn::LoadU(d8, repeated + i + byte)),
                                             8 * byte));
    }
    hn::Store(quad, d32, quads + i);
  }
}

/// Runs `Tile` samples along the band together, so that they share each load of weights. `Output`
/// is a sum, or a word of signs.
template <std::size_t Tile, typename Output>
HWY_INLINE void sweep_band(const Band band, const Quad* quads, std::size_t quad_stride,
                           Output* output) {
  constexpr bool signs_only = std::is_same_v<Output, std::uint64_t>;
  const std::size_t advance = 64 % band.features;
  std::size_t feature = 0;
  for (std::size_t first = 0; first < band.padded_dimensions; first += 64) {
    std::uint64_t negative[Tile] = {};
    HWY_UNROLL(4)
    for (std::size_t bit = 0; bit < 64; bit += lanes) {
      Quads sums[Tile];
      HWY_UNROLL(4)
      for (std::size_t i = 0; i < Tile; ++i) {
        sums[i] = hn::Load(d32, band.biases + first + bit);
      }
      for (std::size_t step = 0; step < band.steps; ++step) {
        const Quads weights = hn::Load(d32, band.weights + first * band.steps + step * 64 + bit);
        HWY_UNROLL(4)
        for (std::size_t i = 0; i < Tile; ++i) {
          const Quad* inputs = quads + i * quad_stride + feature + bit + 4 * step;
          sums[i] = multiply_add(hn::LoadU(d32, inputs), weights, sums[i]);
        }
      }
      HWY_UNROLL(4)
      for (std::size_t i = 0; i < Tile; ++i) {
        if constexpr (signs_only) {
          negative[i] |= negative_lanes(d32, sums[i]) << bit;
        } else {
          hn::StoreU(sums[i], d32, output + i * band.padded_dimensions + first + bit);
        }
      }
    }
    if constexpr (signs_only) {
      HWY_UNROLL(4)
      for (std::size_t i = 0; i < Tile; ++i) {
        output[(i * band.padded_dimensions + first) / 64] = ~negative[i];
      }
    }
    feature += advance;
    feature -= feature >= band.features ? band.features : 0;
  }
}

template <typename Output>
HWY_INLINE void project_band(const Band& band, const Feature* samples, std::size_t count,
                             Output* output, std::size_t output_stride) {
  constexpr std::size_t tile = 4;
  const std::size_t quad_stride = padded(band.features + 64 + 4 * band.steps);
  const Scratch<Quad> quads(std::min(tile, count) * quad_stride);
  const Scratch<std::uint8_t> repeated(quad_stride + 3);
  for (std::size_t first = 0; first < count;) {
    const std::size_t together = count - first >= tile ? tile : 1;
    for (std::size_t i = 0; i < together; ++i) {
      slide_quads(samples + (first + i) * band.features, band.features, repeated.data(),
                  quads.data() + i * quad_stride, quad_stride);
    }
    if (together == tile) {
      sweep_band<tile>(band, quads.data(), quad_stride, output + first * output_stride);
    } else {
      sweep_band<1>(band, quads.data(), quad_stride, output + first * output_stride);
    }
    first += together;
  }
}

void band_sums(const Band& band, const Feature* samples, std::size_t count, std::int32_t* sums) {
  project_band(band, samples, count, sums, band.padded_dimensions);
}

void band_signs(const Band& band, const Feature* samples, std::size_t count, std::uint64_t* signs) {
  project_band(band, samples, count, signs, band.padded_dimensions / 64);
}

}  // namespace hdsim::hdc::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hdsim::hdc::kernels {

HWY_EXPORT(multiply_panels);
void multiply_panels(const Panels& panels, const std::uint8_t* inputs, std::size_t input_stride,
                     std::size_t input_count, std::int32_t* products) {
  HWY_DYNAMIC_DISPATCH(multiply_panels)(panels, inputs, input_stride, input_count, products);
}

HWY_EXPORT(band_sums);
void band_sums(const Band& band, std::span<const Feature> samples, std::int32_t* sums) {
  HWY_DYNAMIC_DISPATCH(band_sums)(band, samples.data(), samples.size() / band.features, sums);
}

HWY_EXPORT(band_signs);
void band_signs(const Band& band, std::span<const Feature> samples, std::uint64_t* signs) {
  HWY_DYNAMIC_DISPATCH(band_signs)(band, samples.data(), samples.size() / band.features, signs);
}

}  // namespace hdsim::hdc::kernels
#endif
