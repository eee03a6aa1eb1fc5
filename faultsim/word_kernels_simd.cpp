#include <algorithm>
#include <bit>
#include <utility>

#include "faultsim/word_kernels.hpp"
#include "hdc/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "faultsim/word_kernels_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "faultsim/masking_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hdsim::faultsim::HWY_NAMESPACE {
namespace {

constexpr std::size_t lanes = FaultBlock::lanes;
using WideTag = hn::CappedTag<std::uint64_t, lanes>;
constexpr WideTag wide;
constexpr hn::Rebind<std::int64_t, WideTag> signed_wide;
constexpr hn::Rebind<double, WideTag> reals;
constexpr hn::Rebind<std::uint32_t, WideTag> narrow;
constexpr hn::Rebind<std::int32_t, WideTag> signed_narrow;
using Wide = hn::Vec<WideTag>;
using SignedWide = hn::Vec<decltype(signed_wide)>;
using Reals = hn::Vec<decltype(reals)>;

/// Finds the words that bits lie in. Vectors have no integer division, but doubles hold these whole
/// numbers exactly, and half a unit keeps a quotient clear of its rounding error.
class Locator {
 public:
  HWY_INLINE Locator(const Layout& layout, std::uint32_t watched)
      : word_bits_(layout.word_bits),
        dimensions_(static_cast<double>(layout.dimensions)),
        per_word_(1 / word_bits_),
        per_class_(1 / (word_bits_ * dimensions_)),
        watched_(watched) {}

  /// `bits[-1]` is the bit before the block's. Returns a mask of the lanes that are in the same
  /// word as the one before them.
  HWY_INLINE unsigned fill(const Cell* bits, FaultBlock& block) const {
    unsigned repeats = 0;
    for (std::size_t lane = 0; lane < lanes; lane += hn::Lanes(wide)) {
      const Reals bit = centre_of(bits + lane);
      const Reals word = hn::Floor(hn::Mul(bit, hn::Set(reals, per_word_)));
      const Reals class_index = hn::Floor(hn::Mul(bit, hn::Set(reals, per_class_)));
      const Reals first_bit = hn::Mul(word, hn::Set(reals, word_bits_));
      const Reals dimension = hn::NegMulAdd(class_index, hn::Set(reals, dimensions_), word);
      hn::Store(whole(class_index), narrow, &block.class_index[lane]);
      hn::Store(whole(dimension), narrow, &block.dimension[lane]);
      hn::Store(whole(word), narrow, &block.word[lane]);
      hn::Store(hn::Shl(hn::Set(narrow, 1), whole(hn::Sub(bit, first_bit))), narrow,
                &block.errors[lane]);
      hn::Store(hn::Set(narrow, watched_), narrow, &block.watched[lane]);

      std::array<std::uint8_t, 8> same_word{};
      hn::StoreMaskBits(reals, hn::Lt(first_bit, centre_of(bits + lane - 1)), same_word.data());
      repeats |= unsigned{same_word[0]} << lane;
    }
    return repeats;
  }

 private:
  /// Each number plus one half.
  static HWY_INLINE Reals centre_of(const Cell* numbers) {
    const Reals shifted =
        hn::Or(hn::BitCast(reals, hn::LoadU(wide, numbers)), hn::Set(reals, 0x1p52));
    return hn::Sub(shifted, hn::Set(reals, 0x1p52 - 0.5));
  }
  static HWY_INLINE hn::Vec<decltype(narrow)> whole(Reals numbers) {
    return hn::BitCast(narrow, hn::DemoteTo(signed_narrow, numbers));
  }

  double word_bits_;
  double dimensions_;
  double per_word_;
  double per_class_;
  std::uint32_t watched_;
};

/// Gives the values of faulty words.
class WordReader {
 public:
  HWY_INLINE WordReader(Repair repair, unsigned word_bits)
      : masking_(repair, word_bits, 1),
        spare_bits_(hn::Set(wide, 64 - word_bits)),
        one_bit_(word_bits == 1),
        masks_(repair != Repair::None) {}

  /// Those of the block from `lane` on.
  [[nodiscard]] HWY_INLINE SignedWide read(SignedWide stored, const FaultBlock& block,
                                           std::size_t lane) const {
    const Wide errors = hn::PromoteTo(wide, hn::Load(narrow, &block.errors[lane]));
    const Wide flagged =
        hn::And(errors, hn::PromoteTo(wide, hn::Load(narrow, &block.watched[lane])));
    if (one_bit_) {
      // An error negates the word, and a flag takes half of that change back.
      const Wide factor = hn::Add(hn::Sub(hn::Set(wide, 1), hn::Add(errors, errors)), flagged);
      return hn::Mul(stored, hn::BitCast(signed_wide, factor));
    }
    const Wide raw = hn::Xor(hn::BitCast(wide, stored), errors);
    const Wide at_top = hn::Shl(masks_ ? masking_.apply(raw, flagged) : raw, spare_bits_);
    return hn::Shr(hn::BitCast(signed_wide, at_top), hn::BitCast(signed_wide, spare_bits_));
  }

 private:
  Masking<WideTag> masking_;
  Wide spare_bits_;
  bool one_bit_;
  bool masks_;
};

HWY_INLINE SignedWide widen(const std::int32_t* values) {
  return hn::PromoteTo(signed_wide, hn::LoadU(signed_narrow, values));
}

/// What faulty words add to a dot product and to a squared norm.
struct Terms {
  SignedWide dot;
  SignedWide norm;
};

HWY_INLINE Terms terms_of(const WordReader& reader, const FaultBlock& block,
                          const BlockOperands& operands, std::size_t lane) {
  const SignedWide stored = widen(&operands.stored[lane]);
  const SignedWide read = reader.read(stored, block, lane);
  const SignedWide change = hn::Sub(read, stored);
  return {hn::Mul(change, widen(&operands.element[lane])), hn::Mul(change, hn::Add(read, stored))};
}

HWY_INLINE void add_lane_by_lane(const WordReader& reader, const FaultBlock& block,
                                 const BlockOperands& operands, std::span<hdc::Score> scores) {
  FaultBlock::Lanes<std::int64_t> dots;
  FaultBlock::Lanes<std::int64_t> norms;
  for (std::size_t lane = 0; lane < lanes; lane += hn::Lanes(wide)) {
    const Terms terms = terms_of(reader, block, operands, lane);
    hn::StoreU(terms.dot, signed_wide, &dots[lane]);
    hn::StoreU(terms.norm, signed_wide, &norms[lane]);
  }
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    hdc::Score& score = scores[block.class_index[lane]];
    score.dot += dots[lane];
    score.norm += static_cast<UInt128>(norms[lane]);
  }
}

HWY_INLINE std::int64_t sum_of(SignedWide values) {
  return hn::GetLane(hn::SumOfLanes(signed_wide, values));
}

}  // namespace

void locate_kernel(const Layout& layout, std::span<const Cell> bits, std::uint32_t watched,
                   std::span<FaultBlock> blocks) {
  const Locator locator(layout, watched);
  for (std::size_t index = 0; index < blocks.size(); ++index) {
    FaultBlock& block = blocks[index];
    const std::size_t first = index * lanes;
    unsigned repeats = 0;
    if (index > 0 && index + 1 < blocks.size()) {
      repeats = locator.fill(&bits[first], block);
    } else {
      // The ends are padded with their nearest bit, in lanes that get no errors.
      std::array<Cell, 1 + lanes> padded;
      for (std::size_t place = 0; place < padded.size(); ++place) {
        padded[place] = bits[std::clamp(first + place, std::size_t{1}, bits.size()) - 1];
      }
      const std::size_t count = std::min(bits.size() - first, lanes);
      repeats = locator.fill(&padded[1], block) & ((1U << count) - 1) & (index > 0 ? ~0U : ~1U);
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        block.errors[lane] *= static_cast<std::uint32_t>(lane < count);
      }
    }
    for (; repeats != 0; repeats &= repeats - 1) {
      const auto lane = static_cast<std::size_t>(std::countr_zero(repeats));
      std::uint32_t& before = lane > 0 ? block.errors[lane - 1] : blocks[index - 1].errors.back();
      block.errors[lane] ^= std::exchange(before, 0);
    }
  }
}

void score_kernel(Repair repair, unsigned word_bits, std::span<const FaultBlock> blocks,
                  std::span<const BlockOperands> operands, std::span<hdc::Score> scores) {
  const WordReader reader(repair, word_bits);
  for (std::size_t index = 0; index < blocks.size();) {
    const Label class_index = blocks[index].class_index.front();
    if (blocks[index].class_index.back() != class_index) {
      add_lane_by_lane(reader, blocks[index], operands[index], scores);
      ++index;
      continue;
    }
    SignedWide dot = hn::Zero(signed_wide);
    // One term of a norm takes up to 63 bits, so its halves are summed apart.
    SignedWide norm_high = dot;
    SignedWide norm_low = dot;
    for (; index < blocks.size() && blocks[index].class_index.front() == class_index &&
           blocks[index].class_index.back() == class_index;
         ++index) {
      for (std::size_t lane = 0; lane < lanes; lane += hn::Lanes(wide)) {
        const Terms terms = terms_of(reader, blocks[index], operands[index], lane);
        dot = hn::Add(dot, terms.dot);
        norm_high = hn::Add(norm_high, hn::ShiftRight<32>(terms.norm));
        norm_low = hn::Add(norm_low, hn::And(terms.norm, hn::Set(signed_wide, 0xffffffff)));
      }
    }
    hdc::Score& score = scores[class_index];
    score.dot += sum_of(dot);
    score.norm += static_cast<UInt128>((Int128{sum_of(norm_high)} << 32) + sum_of(norm_low));
  }
}

void write_kernel(Repair repair, std::span<const FaultBlock> blocks, hdc::Model& model) {
  const WordReader reader(repair, model.bits);
  const std::span<hdc::Word> words = model.words.values();
  for (const FaultBlock& block : blocks) {
    FaultBlock::Lanes<hdc::Word> stored;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      stored[lane] = words[block.word[lane]];
    }
    FaultBlock::Lanes<std::int64_t> read;
    for (std::size_t lane = 0; lane < lanes; lane += hn::Lanes(wide)) {
      hn::StoreU(reader.read(widen(&stored[lane]), block, lane), signed_wide, &read[lane]);
    }
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      if (block.errors[lane] != 0) {
        words[block.word[lane]] = static_cast<hdc::Word>(read[lane]);
      }
    }
  }
}

}  // namespace hdsim::faultsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hdsim::faultsim {

HWY_EXPORT(locate_kernel);
HWY_EXPORT(score_kernel);
HWY_EXPORT(write_kernel);

void locate_words(const Layout& layout, std::span<const Cell> bits, std::uint32_t watched,
                  std::span<FaultBlock> blocks) {
  HWY_DYNAMIC_DISPATCH(locate_kernel)(layout, bits, watched, blocks);
}

void add_score_changes(Repair repair, unsigned word_bits, std::span<const FaultBlock> blocks,
                       std::span<const BlockOperands> operands, std::span<hdc::Score> scores) {
  HWY_DYNAMIC_DISPATCH(score_kernel)(repair, word_bits, blocks, operands, scores);
}

void write_faulty_words(Repair repair, std::span<const FaultBlock> blocks, hdc::Model& model) {
  HWY_DYNAMIC_DISPATCH(write_kernel)(repair, blocks, model);
}

}  // namespace hdsim::faultsim
#endif
