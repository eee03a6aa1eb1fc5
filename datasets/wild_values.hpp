#pragma once

#include <cstddef>
#include <span>

#include "core/samples.hpp"
#include "datasets/scaling.hpp"

namespace hdsim::datasets {

/// The range of each feature without its wild values: a glitch, or a code such as -9999 for a
/// missing reading, which would squeeze all others into a step or two. docs/data.md has the rule.
/// `labels` is indexed by row.
[[nodiscard]] FeatureRanges tame_ranges(const FeatureRows& samples, const RowList& rows,
                                        std::span<const Label> labels, std::size_t features);

}  // namespace hdsim::datasets
