// Products of neighbouring lanes, added in pairs. Compiled once a target, hence Highway's toggle in
// place of an include guard.
#if defined(HDSIM_HDC_KERNELS_PAIRS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef HDSIM_HDC_KERNELS_PAIRS_INL
#undef HDSIM_HDC_KERNELS_PAIRS_INL
#else
#define HDSIM_HDC_KERNELS_PAIRS_INL
#endif

#include <cstdint>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hdsim::hdc::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// In each 16-bit lane, two unsigned bytes times two signed ones. The sum must fit the lane.
template <typename Shorts>
HWY_INLINE Shorts multiply_bytes(Shorts inputs, Shorts weights) {
#if HWY_TARGET == HWY_AVX3_DL
  return Shorts{_mm512_maddubs_epi16(inputs.raw, weights.raw)};
#elif HWY_TARGET == HWY_AVX2
  return Shorts{_mm256_maddubs_epi16(inputs.raw, weights.raw)};
#else
  const Shorts byte = hn::Set(hn::DFromV<Shorts>(), 0xff);
  return hn::Add(hn::Mul(hn::And(inputs, byte), hn::ShiftRight<8>(hn::ShiftLeft<8>(weights))),
                 hn::Mul(hn::And(hn::ShiftRight<8>(inputs), byte), hn::ShiftRight<8>(weights)));
#endif
}

/// The products of 16-bit lanes, at most two to a 32-bit lane, in no particular order.
template <typename D32, typename Shorts>
HWY_INLINE hn::Vec<D32> multiply_shorts(D32 d32, Shorts a, Shorts b) {
#if HWY_TARGET == HWY_SCALAR
  return hn::Set(d32, hn::GetLane(a) * hn::GetLane(b));
#else
  auto spill = hn::Zero(d32);
  const auto products = hn::ReorderWidenMulAccumulate(d32, a, b, hn::Zero(d32), spill);
  return hn::Add(products, spill);
#endif
}

/// The sum of 32-bit lanes, which need not fit one.
template <typename D32>
HWY_INLINE std::int64_t wide_sum(D32 d32, hn::Vec<D32> values) {
#if HWY_TARGET == HWY_SCALAR
  return hn::GetLane(hn::SumOfLanes(d32, values));
#else
  const auto one = hn::Set(d32, 1);
  const auto pairs = hn::Add(hn::MulEven(values, one), hn::MulEven(hn::Shuffle2301(values), one));
  return hn::GetLane(hn::SumOfLanes(hn::Repartition<std::int64_t, D32>(), pairs));
#endif
}

}  // namespace hdsim::hdc::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
