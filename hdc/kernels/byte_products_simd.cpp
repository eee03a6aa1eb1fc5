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

void offset_features(const Feature* features, std::size_t count, std::uint8_t* bytes) {
  constexpr hn::ScalableTag<std::uint8_t> d8;
  const auto step = [&](auto d, std::size_t i) HWY_ATTR {
    const auto values = hn::LoadU(d, reinterpret_cast<const std::uint8_t*>(features) + i);
    hn::StoreU(hn::Add(values, hn::Set(d, feature_offset)), d, bytes + i);
  };
  if (count < hn::MaxLanes(d8)) {
    for (std::size_t i = 0; i < count; ++i) {
      step(hn::CappedTag<std::uint8_t, 1>{}, i);
    }
    return;
  }
  const std::size_t last = count - hn::MaxLanes(d8);
  for (std::size_t i = 0; i < last; i += hn::MaxLanes(d8)) {
    step(d8, i);
  }
  step(d8, last);
}

HWY_INLINE Quads quads_at(const std::uint8_t* bytes) {
  return hn::LoadU(d32, reinterpret_cast<const Quad*>(bytes));
}

/// A bit a sum, set where it is negative, in the order of the dimensions.
HWY_INLINE std::uint64_t negative_sums(const Quads (&sums)[Band::phases]) {
  // A lane takes a byte from each sum. They fit 16 bits, so the top bit of any byte but the lowest
  // is a sum's sign.
  const auto merge = [](Quads low, Quads high, Quad low_mask) HWY_ATTR {
    return hn::Or(hn::And(hn::Set(d32, low_mask), low), hn::AndNot(hn::Set(d32, low_mask), high));
  };
  const Quads signs = merge(merge(hn::ShiftRight<8>(sums[0]), sums[1], 0xff),
                            merge(sums[2], sums[3], 0xffffff), 0xffff);
#if HWY_TARGET == HWY_SCALAR
  return ((static_cast<std::uint32_t>(signs.raw) & 0x80808080) * 0x00204081) >> 28;
#else
  constexpr hn::Repartition<std::int8_t, QuadTag> d8;
  return negative_lanes(d8, hn::BitCast(d8, signs));
#endif
}

/// Sums the dimensions that one vector of a block covers, for `Tile` samples that share each load.
template <bool Slides, std::size_t Tile>
HWY_INLINE void sum_phases(const Band& band, const Quad* block, const std::uint8_t* inputs,
                           std::size_t input_stride, Quads (&sums)[Tile][Band::phases]) {
  const auto line = [&](std::size_t index)
                        HWY_ATTR { return hn::Load(d32, block + index * Band::line_quads); };
  std::size_t next = Band::phases;
  Quads first_quads[Tile];
  HWY_UNROLL(4)
  for (std::size_t phase = 0; phase < (Slides ? 1 : Band::phases); ++phase) {
    const Quads first_weights = line(next++);
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < Tile; ++i) {
      first_quads[i] = quads_at(inputs + i * input_stride + phase);
      sums[i][phase] = multiply_add(first_quads[i], first_weights, line(phase));
    }
    for (std::size_t offset = 4; offset < band.window; offset += 4) {
      const Quads weights = line(next++);
      HWY_UNROLL(4)
      for (std::size_t i = 0; i < Tile; ++i) {
        sums[i][phase] = multiply_add(quads_at(inputs + i * input_stride + phase + offset), weights,
                                      sums[i][phase]);
      }
    }
  }
  if constexpr (Slides) {
    HWY_UNROLL(4)
    for (std::size_t phase = 1; phase < Band::phases; ++phase) {
      const Quads passed = hn::Set(d32, (1 << (8 * phase)) - 1);
      const Quads leaving = hn::And(line(next), passed);
      const Quads entering = hn::And(line(next + 1), passed);
      HWY_UNROLL(4)
      for (std::size_t i = 0; i < Tile; ++i) {
        const Quads left = multiply_add(first_quads[i], leaving, hn::Add(sums[i][0], line(phase)));
        sums[i][phase] =
            multiply_add(quads_at(inputs + i * input_stride + band.window), entering, left);
      }
    }
  }
}

/// One block of dimensions for `Tile` samples. `Output` is a sum, or a word of signs.
template <bool Slides, std::size_t Tile, typename Output>
HWY_INLINE void project_block(const Band& band, const Quad* block, const std::uint8_t* inputs,
                              std::size_t input_stride, Output* output, std::size_t output_stride) {
  constexpr bool signs_only = std::is_same_v<Output, std::uint64_t>;
  std::uint64_t negative[Tile] = {};
  for (std::size_t bit = 0; bit < 64; bit += 4 * lanes) {
    Quads sums[Tile][Band::phases];
    sum_phases<Slides>(band, block + bit / 4, inputs + bit, input_stride, sums);
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < Tile; ++i) {
      if constexpr (signs_only) {
        negative[i] |= negative_sums(sums[i]) << bit;
      } else {
        hn::StoreInterleaved4(sums[i][0], sums[i][1], sums[i][2], sums[i][3], d32,
                              output + i * output_stride + bit);
      }
    }
  }
  if constexpr (signs_only) {
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < Tile; ++i) {
      output[i * output_stride] = ~negative[i];
    }
  }
}

template <bool Slides, std::size_t Tile, typename Output>
HWY_INLINE void sweep_band(const Band band, const std::uint8_t* inputs, std::size_t input_stride,
                           Output* output, std::size_t output_stride) {
  const std::size_t blocks = band.padded_dimensions / 64;
  const std::size_t advance = 64 % band.features;
  const std::size_t block_quads = band.block_lines() * Band::line_quads;
  const std::size_t block_outputs = output_stride / blocks;
  std::size_t feature = 0;
  for (std::size_t block = 0; block < blocks; ++block) {
    project_block<Slides, Tile>(band, band.lines + block * block_quads, inputs + feature,
                                input_stride, output + block * block_outputs, output_stride);
    feature += advance;
    feature -= feature >= band.features ? band.features : 0;
  }
}

template <bool Slides, typename Output>
void project_band(const Band& band, const Feature* samples, std::size_t count, Output* output,
                  std::size_t output_stride) {
  constexpr std::size_t tile = HWY_TARGET == HWY_AVX3_DL ? 4 : 2;
  // A sample repeats for as far as a block that starts at its last feature reads.
  const std::size_t stride = padded(band.features + 64 + band.window + 4);
  const Scratch<std::uint8_t> inputs(tile * stride);
  for (std::size_t first = 0; first < count;) {
    const std::size_t together = first + tile <= count ? tile : 1;
    for (std::size_t i = 0; i < together; ++i) {
      for (std::size_t filled = 0; filled < stride; filled += band.features) {
        offset_features(samples + (first + i) * band.features,
                        std::min(band.features, stride - filled),
                        inputs.data() + i * stride + filled);
      }
    }
    if (together == tile) {
      sweep_band<Slides, tile>(band, inputs.data(), stride, output + first * output_stride,
                               output_stride);
    } else {
      sweep_band<Slides, 1>(band, inputs.data(), stride, output + first * output_stride,
                            output_stride);
    }
    first += together;
  }
}

void band_sums(const Band& band, const Feature* samples, std::size_t count, std::int32_t* sums) {
  const auto project =
      band.slides ? project_band<true, std::int32_t> : project_band<false, std::int32_t>;
  project(band, samples, count, sums, band.padded_dimensions);
}

void band_signs(const Band& band, const Feature* samples, std::size_t count, std::uint64_t* signs) {
  const auto project =
      band.slides ? project_band<true, std::uint64_t> : project_band<false, std::uint64_t>;
  project(band, samples, count, signs, band.padded_dimensions / 64);
}

}  // namespace hdsim::hdc::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hdsim::hdc::kernels {

HWY_EXPORT(offset_features);
void offset_features(std::span<const Feature> features, std::uint8_t* bytes) {
  HWY_DYNAMIC_DISPATCH(offset_features)(features.data(), features.size(), bytes);
}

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
