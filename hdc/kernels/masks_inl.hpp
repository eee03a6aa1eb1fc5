// Moves between Highway's vectors and bit strings. Compiled once a target, hence Highway's toggle
// in place of an include guard.
#if defined(HDSIM_HDC_KERNELS_MASKS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef HDSIM_HDC_KERNELS_MASKS_INL
#undef HDSIM_HDC_KERNELS_MASKS_INL
#else
#define HDSIM_HDC_KERNELS_MASKS_INL
#endif

#include <cstddef>
#include <cstdint>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hdsim::hdc::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// The bits from `first`, a multiple of the lane count.
template <typename D>
HWY_INLINE hn::Mask<D> mask_at(D d, const std::uint64_t* bits, std::size_t first) {
  if constexpr (hn::MaxLanes(D{}) >= 8) {
    return hn::LoadMaskBits(d, reinterpret_cast<const std::uint8_t*>(bits) + first / 8);
  } else {
    const std::uint64_t shifted = bits[first / 64] >> (first % 64);
    return hn::LoadMaskBits(d, reinterpret_cast<const std::uint8_t*>(&shifted));
  }
}

/// The set bits of each 64-bit lane.
template <typename Words>
HWY_INLINE Words count_bits(Words words) {
#if HWY_TARGET == HWY_AVX2  // Highway's own takes twice as many instructions.
  return hn::SumsOf8(hn::PopulationCount(hn::BitCast(hn::ScalableTag<std::uint8_t>(), words)));
#else
  return hn::PopulationCount(words);
#endif
}

/// A bit a lane, set where it is below zero.
template <typename D>
HWY_INLINE std::uint64_t negative_lanes(D d, hn::Vec<D> values) {
  std::uint64_t bits = 0;
  hn::StoreMaskBits(d, hn::Lt(values, hn::Zero(d)), reinterpret_cast<std::uint8_t*>(&bits));
  return bits;
}

}  // namespace hdsim::hdc::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
