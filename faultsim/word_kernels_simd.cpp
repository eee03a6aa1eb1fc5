#include "faultsim/word_kernels.hpp"
#include "hdc/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "faultsim/word_kernels_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "faultsim/masking_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hdsim::faultsim::HWY_NAMESPACE {

void read_kernel(Repair repair, unsigned word_bits, FaultyWords words, std::span<hdc::Word> read) {
  using Tag = hn::CappedTag<std::uint32_t, word_padding>;
  constexpr Tag bits;
  constexpr hn::RebindToSigned<Tag> values;
  // A word is worked on at the top of its lane, where every width has the same sign bit.
  const Masking<Tag> masking(repair, hdc::max_word_bits, 1);
  const auto spare = static_cast<int>(hdc::max_word_bits - word_bits);
  for (std::size_t i = 0; i < read.size(); i += hn::Lanes(bits)) {
    const auto stored = hn::BitCast(bits, hn::LoadU(values, words.stored + i));
    const auto errors = hn::LoadU(bits, words.errors + i);
    const auto flagged =
        repair == Repair::None ? hn::Zero(bits) : hn::LoadU(bits, words.flagged + i);
    if (word_bits == 1) {
      // An error negates the word, and a flag takes half of that change back.
      const auto factor = hn::Add(hn::Sub(hn::Set(bits, 1), hn::Add(errors, errors)), flagged);
      hn::StoreU(hn::BitCast(values, hn::Mul(stored, factor)), values, read.data() + i);
      continue;
    }
    auto top = hn::ShiftLeftSame(hn::Xor(stored, errors), spare);
    if (repair != Repair::None) {
      top = masking.apply(top, hn::ShiftLeftSame(flagged, spare));
    }
    hn::StoreU(hn::ShiftRightSame(hn::BitCast(values, top), spare), values, read.data() + i);
  }
}

}  // namespace hdsim::faultsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hdsim::faultsim {

HWY_EXPORT(read_kernel);
void read_words(Repair repair, unsigned word_bits, FaultyWords words, std::span<hdc::Word> read) {
  HWY_DYNAMIC_DISPATCH(read_kernel)(repair, word_bits, words, read);
}

}  // namespace hdsim::faultsim
#endif
