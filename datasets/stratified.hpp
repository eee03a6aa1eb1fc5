#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/random.hpp"
#include "core/samples.hpp"

namespace hdsim::datasets {

/// Rows of a table, ascending.
using RowList = std::vector<std::size_t>;

[[nodiscard]] RowList all_rows(std::size_t count);

/// Draws `count` of `rows`, each class in proportion to its share of them. Every class among them
/// gets at least one, if `count` allows. `labels` is indexed by row.
[[nodiscard]] RowList stratified_sample(const RowList& rows, std::span<const Label> labels,
                                        std::size_t count, RandomStream random);

/// The same numbers of each class, as one run of its rows that wraps round at their end. Every
/// class's run starts equally far along, so that they lie together where the classes are mixed.
[[nodiscard]] RowList stratified_block(const RowList& rows, std::span<const Label> labels,
                                       std::size_t count, RandomStream random);

}  // namespace hdsim::datasets
