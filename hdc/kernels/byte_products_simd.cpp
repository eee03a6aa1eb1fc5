#include <algorithm>
#include <cstring>

#include "hdc/kernels/byte_products.hpp"
#include "hdc/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "hdc/kernels/byte_products_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "hdc/kernels/pairs_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hdsim::hdc::kernels::HWY_NAMESPACE {

using QuadTag = hn::ScalableTag<Quad>;
using Quads = hn::Vec<QuadTag>;
constexpr QuadTag d32;
constexpr std::size_t lanes = hn::MaxLanes(d32);

/// Sums of products, which can take `safe_steps` quads. They are two to a lane of quads, unless one
/// instruction adds all four products.
class PartialSums {
 public:
  static constexpr std::size_t safe_steps = 64;

  HWY_INLINE PartialSums() : sums_(hn::Zero(SumTag())) {}

  HWY_INLINE void add(Quads inputs, Quads weights) {
#if HWY_TARGET == HWY_AVX3_DL
    // Highway checks the CPU for this instruction but has no operation for it, nor lets the
    // intrinsic compile.
    asm("vpdpbusd %2, %1, %0" : "+v"(sums_.raw) : "v"(inputs.raw), "v"(weights.raw));
#elif HWY_TARGET == HWY_SCALAR
    for (int shift = 0; shift < 32; shift += 8) {
      sums_.raw += ((inputs.raw >> shift) & 0xff) * static_cast<std::int8_t>(weights.raw >> shift);
    }
#else
    sums_ = hn::Add(sums_,
                    multiply_bytes(hn::BitCast(SumTag(), inputs), hn::BitCast(SumTag(), weights)));
#endif
  }

  [[nodiscard]] HWY_INLINE Quads total() const {
#if HWY_TARGET == HWY_AVX3_DL || HWY_TARGET == HWY_SCALAR
    return sums_;
#else
    const Quads pairs = hn::BitCast(d32, sums_);
    return hn::Add(hn::ShiftRight<16>(pairs), hn::ShiftRight<16>(hn::ShiftLeft<16>(pairs)));
#endif
  }

 private:
#if HWY_TARGET == HWY_AVX3_DL || HWY_TARGET == HWY_SCALAR
  using SumTag = QuadTag;
#else
  using SumTag = hn::ScalableTag<std::int16_t>;
#endif
  hn::Vec<SumTag> sums_;
};

/// Multiplies two vectors of rows, from `row`, by the inputs: `Tile` at a time, with every sum in a
/// register, and then the rest in smaller tiles.
template <std::size_t Tile>
HWY_INLINE void multiply_strip(const Panels panels, std::size_t row, const std::uint8_t* inputs,
                               std::size_t input_stride, std::size_t count,
                               std::int32_t* products) {
  constexpr std::size_t panel_rows = ByteMatrix::panel_rows;
  const std::size_t product_stride = padded(panels.rows);
  const Quad* weights =
      panels.quads + row / panel_rows * panel_rows * panels.steps + row % panel_rows;
  for (; count >= Tile; count -= Tile) {
    for (std::size_t first = 0; first < panels.steps; first += PartialSums::safe_steps) {
      PartialSums sums[Tile][2];
      const std::size_t end = std::min(first + PartialSums::safe_steps, panels.steps);
      for (std::size_t step = first; step < end; ++step) {
        const Quads left = hn::Load(d32, weights + step * panel_rows);
        const Quads right = hn::Load(d32, weights + step * panel_rows + lanes);
        HWY_UNROLL(8)
        for (std::size_t i = 0; i < Tile; ++i) {
          Quad input = 0;
          std::memcpy(&input, inputs + i * input_stride + step * sizeof input, sizeof input);
          sums[i][0].add(hn::Set(d32, input), left);
          sums[i][1].add(hn::Set(d32, input), right);
        }
      }
      HWY_UNROLL(16)
      for (std::size_t i = 0; i < 2 * Tile; ++i) {
        std::int32_t* total = products + i / 2 * product_stride + row + i % 2 * lanes;
        const Quads before =
            hn::LoadU(d32, first > 0 ? total : panels.biases + row + i % 2 * lanes);
        hn::StoreU(hn::Add(before, sums[i / 2][i % 2].total()), d32, total);
      }
    }
    inputs += Tile * input_stride;
    products += Tile * product_stride;
  }
  if constexpr (Tile > 1) {
    multiply_strip<Tile / 2>(panels, row, inputs, input_stride, count, products);
  }
}

void multiply_panels(const Panels& panels, const std::uint8_t* inputs, std::size_t input_stride,
                     std::size_t input_count, std::int32_t* products) {
  constexpr std::size_t tile = HWY_TARGET == HWY_AVX3_DL ? 8 : 4;  // 32 registers, or 16.
  for (std::size_t row = 0; row < panels.rows; row += 2 * lanes) {
    multiply_strip<tile>(panels, row, inputs, input_stride, input_count, products);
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

}  // namespace hdsim::hdc::kernels
#endif
