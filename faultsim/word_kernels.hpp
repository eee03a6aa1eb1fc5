#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "faultsim/protection.hpp"
#include "hdc/score.hpp"

// Loops over the faulty words alone, compiled for each instruction set and chosen at run time.
namespace hdsim::faultsim {

/// Faulty words, side by side. A lane without errors changes nothing.
struct alignas(32) FaultBlock {
  static constexpr std::size_t lanes = 8;
  template <typename T>
  using Lanes = std::array<T, lanes>;

  Lanes<Label> class_index{};
  Lanes<hdc::Dimension> dimension{};
  Lanes<std::uint32_t> word{};     ///< Its index in the whole model.
  Lanes<std::uint32_t> errors{};   ///< The bits that are wrong.
  Lanes<std::uint32_t> watched{};  ///< The bits that are flagged when they are wrong.
};

/// The most words that a block can index.
inline constexpr std::size_t max_words = std::size_t{1} << 31;

/// What a block's words hold, and the query's elements that meet them.
struct alignas(32) BlockOperands {
  FaultBlock::Lanes<hdc::Word> stored;
  FaultBlock::Lanes<std::int32_t> element;
};

/// Gathers wrong data bits into words, a lane a bit, with a word's errors in its last lane. The
/// bits are counted through the whole model without check bits, and come in rising order; one that
/// is listed twice is right again. There must be just enough `blocks`.
void locate_words(const Layout& layout, std::span<const Cell> bits, std::uint32_t watched,
                  std::span<FaultBlock> blocks);

/// Adds to each class's score what its faulty words change, once `repair` has masked them. The
/// lanes of a block must be in the order of their classes.
void add_score_changes(Repair repair, unsigned word_bits, std::span<const FaultBlock> blocks,
                       std::span<const BlockOperands> operands, std::span<hdc::Score> scores);

/// Overwrites the faulty words with what `repair` makes of them. A dropped one-bit word becomes 0.
void write_faulty_words(Repair repair, std::span<const FaultBlock> blocks, hdc::Model& model);

}  // namespace hdsim::faultsim
