// Highway includes this once for each instruction set, so its guard toggles.
#if defined(HDSIM_FAULTSIM_MASKING_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef HDSIM_FAULTSIM_MASKING_INL
#undef HDSIM_FAULTSIM_MASKING_INL
#else
#define HDSIM_FAULTSIM_MASKING_INL
#endif

#include <hwy/highway.h>

#include "faultsim/bit_string.hpp"
#include "faultsim/protection.hpp"

HWY_BEFORE_NAMESPACE();
namespace hdsim::faultsim::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Razor's two maskings, on lanes that each hold one word or several packed ones. It is
/// faster where it knows that a word fills the lane.
template <typename Tag, bool FillsLane = false>
class Masking {
 public:
  using Bits = hn::Vec<Tag>;

  HWY_INLINE Masking(Repair repair, unsigned word_bits, unsigned lane_words)
      : whole_words_(repair == Repair::ZeroWord), sign_shift_(static_cast<int>(word_bits) - 1) {
    const std::uint64_t used = low_bits(std::size_t{lane_words} * word_bits);
    const std::uint64_t signs = used / low_bits(word_bits) << sign_shift_;
    signs_ = hn::Set(Tag(), static_cast<hn::TFromD<Tag>>(signs));
    others_ = hn::Set(Tag(), static_cast<hn::TFromD<Tag>>(used & ~signs));
  }

  /// `Repair::None` has no masking to apply.
  [[nodiscard]] HWY_INLINE Bits apply(Bits read, Bits flagged) const {
    if (whole_words_) {
      // A flag below the sign bit carries into it.
      return hn::AndNot(extend_signs(hn::Or(hn::Add(hn::And(flagged, others_), others_), flagged)),
                        read);
    }
    const Bits filled = hn::OrAnd(hn::AndNot(flagged, read), flagged, extend_signs(read));
    return hn::AndNot(extend_signs(flagged), filled);
  }

 private:
  /// Copies each word's sign bit over the whole word.
  [[nodiscard]] HWY_INLINE Bits extend_signs(Bits words) const {
    if constexpr (FillsLane) {
      constexpr hn::RebindToSigned<Tag> signed_tag;
      return hn::BitCast(Tag(), hn::BroadcastSignBit(hn::BitCast(signed_tag, words)));
    }
    const Bits signs = hn::And(words, signs_);
    return hn::Or(signs, hn::Sub(signs, hn::ShiftRightSame(signs, sign_shift_)));
  }

  bool whole_words_;
  int sign_shift_;
  Bits signs_;
  Bits others_;
};

}  // namespace hdsim::faultsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
