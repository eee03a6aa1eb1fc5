#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "faultsim/layout.hpp"
#include "hdc/score.hpp"

// Loops over the faulty words alone, compiled for each instruction set and chosen at run time.
namespace hdsim::faultsim {

/// Faulty words of one class, side by side. A lane without errors changes nothing.
struct FaultBlock {
  static constexpr std::size_t lanes = 8;
  template <typename T>
  using Lanes = std::array<T, lanes>;

  Lanes<hdc::Dimension> dimension{};
  Lanes<std::uint32_t> errors{};   ///< The bits that are wrong.
  Lanes<std::uint32_t> watched{};  ///< The bits that are flagged when they are wrong.
  Label class_index = 0;
};

/// The most dimensions that `locate_words` divides exactly.
inline constexpr std::size_t max_dimensions = std::size_t{1} << 26;
/// `locate_words` reads one cell before its list and a block of them after it. They hold this.
inline constexpr Cell no_cell = Cell{1} << 62;

/// Gathers flipped data cells, in rising order, into words; a cell listed twice flips back. There
/// must be room for a block for every `lanes` cells and one more a class. Returns how many it used.
std::size_t locate_words(const Layout& layout, std::span<const Cell> cells, std::uint32_t watched,
                         std::span<FaultBlock> blocks);

/// The query's elements at the faulty words.
using BlockElements = FaultBlock::Lanes<std::int32_t>;

/// Adds to each class's score what its faulty words change, once `scheme` has masked them.
void add_score_changes(const hdc::Model& model, Protection scheme,
                       std::span<const FaultBlock> blocks, std::span<const BlockElements> elements,
                       std::span<hdc::Score> scores);

/// Overwrites the faulty words with what `scheme` makes of them. A dropped one-bit word becomes 0.
void write_faulty_words(Protection scheme, std::span<const FaultBlock> blocks, hdc::Model& model);

}  // namespace hdsim::faultsim
