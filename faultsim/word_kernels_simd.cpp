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

using WideTag = hn::CappedTag<std::uint64_t, FaultBlock::lanes>;
using Wide = hn::Vec<WideTag>;
constexpr WideTag wide;
constexpr hn::Rebind<std::int64_t, WideTag> signed_wide;
constexpr hn::Rebind<std::uint32_t, WideTag> narrow;
constexpr hn::Rebind<std::int32_t, WideTag> signed_narrow;
using SignedWide = hn::Vec<decltype(signed_wide)>;

/// Turns the cells of one class into its words' dimensions and errors.
class Locator {
 public:
  HWY_INLINE explicit Locator(const Layout& layout)
      : word_bits_(hn::Set(wide, layout.word_bits)),
        reciprocal_(hn::Set(wide, ceil_div(std::uint64_t{1} << point, layout.word_bits))),
        data_bits_(hn::Set(wide, layout.data_bits())) {}

  /// Fills a block from the first cells, and returns how many of them are in the class.
  HWY_INLINE std::size_t fill(const Cell* cells, Cell first_cell, FaultBlock& block) const {
    std::size_t count = 0;
    unsigned repeats = 0;
    for (std::size_t lane = 0; lane < FaultBlock::lanes; lane += hn::Lanes(wide)) {
      const Wide cell = hn::LoadU(wide, cells + lane);
      const Wide offset = hn::Sub(cell, hn::Set(wide, first_cell));
      const auto inside = hn::Lt(offset, data_bits_);
      const Wide own = hn::IfThenElseZero(inside, offset);
      const Wide dimension = hn::ShiftRight<point>(hn::Mul(own, reciprocal_));
      const Wide bit = hn::Sub(own, hn::Mul(dimension, word_bits_));
      const Wide errors = hn::IfThenElseZero(inside, hn::Shl(hn::Set(wide, 1), bit));
      hn::StoreU(hn::TruncateTo(narrow, dimension), narrow, &block.dimension[lane]);
      hn::StoreU(hn::TruncateTo(narrow, errors), narrow, &block.errors[lane]);
      count += hn::CountTrue(wide, inside);

      const Wide gap = hn::Sub(cell, hn::LoadU(wide, cells + lane - 1));
      std::array<std::uint8_t, 8> same_word{};
      hn::StoreMaskBits(wide, hn::AndNot(hn::Lt(bit, gap), inside), same_word.data());
      repeats |= unsigned{same_word[0]} << lane;
    }
    // A word's last flip takes over the errors of the one before, which may end the last block.
    for (; repeats != 0; repeats &= repeats - 1) {
      const auto lane = static_cast<std::size_t>(std::countr_zero(repeats));
      std::uint32_t& before = lane > 0 ? block.errors[lane - 1] : (&block - 1)->errors.back();
      block.errors[lane] ^= std::exchange(before, 0);
    }
    return count;
  }

 private:
  static constexpr int point = 37;  // Of the fixed-point reciprocal.

  Wide word_bits_;
  Wide reciprocal_;
  Wide data_bits_;
};

/// Gives the values of faulty words.
class WordReader {
 public:
  struct Words {
    SignedWide stored;
    SignedWide read;
  };

  HWY_INLINE WordReader(const hdc::Model& model, Protection scheme)
      : masking_(scheme, model.bits, 1),
        words_(model.words.values().data()),
        dimensions_(model.dimensions()),
        bits_(static_cast<int>(model.bits)) {}

  /// Those of the block from `lane` on.
  [[nodiscard]] HWY_INLINE Words at(const FaultBlock& block, std::size_t lane) const {
    const auto dimensions = hn::BitCast(signed_narrow, hn::LoadU(narrow, &block.dimension[lane]));
    const SignedWide stored = hn::PromoteTo(
        signed_wide,
        hn::GatherIndex(signed_narrow, words_ + block.class_index * dimensions_, dimensions));
    const Wide errors = hn::PromoteTo(wide, hn::LoadU(narrow, &block.errors[lane]));
    const Wide flagged =
        hn::And(errors, hn::PromoteTo(wide, hn::LoadU(narrow, &block.watched[lane])));
    if (bits_ == 1) {
      // An error negates the word, and a flag takes half of that change back.
      const Wide factor = hn::Add(hn::Sub(hn::Set(wide, 1), hn::Add(errors, errors)), flagged);
      return {stored, hn::Mul(stored, hn::BitCast(signed_wide, factor))};
    }
    const Wide code = masking_.apply(hn::Xor(hn::BitCast(wide, stored), errors), flagged);
    const SignedWide at_top = hn::BitCast(signed_wide, hn::ShiftLeftSame(code, 64 - bits_));
    return {stored, hn::ShiftRightSame(at_top, 64 - bits_)};
  }

 private:
  Masking<WideTag> masking_;
  const hdc::Word* words_;
  std::size_t dimensions_;
  int bits_;
};

HWY_INLINE std::int64_t sum_of(SignedWide lanes) {
  return hn::GetLane(hn::SumOfLanes(signed_wide, lanes));
}

}  // namespace

std::size_t locate_kernel(const Layout& layout, std::span<const Cell> cells, std::uint32_t watched,
                          std::span<FaultBlock> blocks) {
  const Locator locator(layout);
  const Cell class_cells = layout.stored_bits();
  std::size_t used = 0;
  for (std::size_t done = 0; done < cells.size();) {
    const std::size_t index = cells[done] / class_cells;
    const Cell first_cell = index * class_cells;
    const auto add_block = [&]() HWY_ATTR {
      FaultBlock& block = blocks[used++];
      block.class_index = static_cast<Label>(index);
      block.watched.fill(watched);
      return locator.fill(&cells[done], first_cell, block);
    };
    // Full blocks come first, so that the next one's address does not wait for this one's count.
    while (cells.data()[done + FaultBlock::lanes] < first_cell + class_cells) {
      add_block();
      done += FaultBlock::lanes;
    }
    done += add_block();
  }
  return used;
}

void score_kernel(const hdc::Model& model, Protection scheme, std::span<const FaultBlock> blocks,
                  std::span<const BlockElements> elements, std::span<hdc::Score> scores) {
  const WordReader reader(model, scheme);
  for (std::size_t index = 0; index < blocks.size();) {
    const Label class_index = blocks[index].class_index;
    SignedWide dot = hn::Zero(signed_wide);
    // One change of a square takes up to 63 bits, so its halves are summed apart.
    SignedWide norm_high = dot;
    SignedWide norm_low = dot;
    for (; index < blocks.size() && blocks[index].class_index == class_index; ++index) {
      for (std::size_t lane = 0; lane < FaultBlock::lanes; lane += hn::Lanes(wide)) {
        const WordReader::Words words = reader.at(blocks[index], lane);
        const SignedWide change = hn::Sub(words.read, words.stored);
        const SignedWide element =
            hn::PromoteTo(signed_wide, hn::LoadU(signed_narrow, &elements[index][lane]));
        const SignedWide squares = hn::Mul(change, hn::Add(words.read, words.stored));
        dot = hn::Add(dot, hn::Mul(change, element));
        norm_high = hn::Add(norm_high, hn::ShiftRight<32>(squares));
        norm_low = hn::Add(norm_low, hn::And(squares, hn::Set(signed_wide, 0xffffffff)));
      }
    }
    hdc::Score& score = scores[class_index];
    score.dot += sum_of(dot);
    score.norm += static_cast<UInt128>((Int128{sum_of(norm_high)} << 32) + sum_of(norm_low));
  }
}

void write_kernel(Protection scheme, std::span<const FaultBlock> blocks, hdc::Model& model) {
  const WordReader reader(model, scheme);
  for (const FaultBlock& block : blocks) {
    FaultBlock::Lanes<std::int64_t> values;
    for (std::size_t lane = 0; lane < FaultBlock::lanes; lane += hn::Lanes(wide)) {
      hn::StoreU(reader.at(block, lane).read, signed_wide, &values[lane]);
    }
    const std::span<hdc::Word> words = model.words.row(block.class_index);
    for (std::size_t lane = 0; lane < FaultBlock::lanes; ++lane) {
      if (block.errors[lane] != 0) {
        words[block.dimension[lane]] = static_cast<hdc::Word>(values[lane]);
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

std::size_t locate_words(const Layout& layout, std::span<const Cell> cells, std::uint32_t watched,
                         std::span<FaultBlock> blocks) {
  return HWY_DYNAMIC_DISPATCH(locate_kernel)(layout, cells, watched, blocks);
}

void add_score_changes(const hdc::Model& model, Protection scheme,
                       std::span<const FaultBlock> blocks, std::span<const BlockElements> elements,
                       std::span<hdc::Score> scores) {
  HWY_DYNAMIC_DISPATCH(score_kernel)(model, scheme, blocks, elements, scores);
}

void write_faulty_words(Protection scheme, std::span<const FaultBlock> blocks, hdc::Model& model) {
  HWY_DYNAMIC_DISPATCH(write_kernel)(scheme, blocks, model);
}

}  // namespace hdsim::faultsim
#endif
