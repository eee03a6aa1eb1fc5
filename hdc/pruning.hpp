#pragma once

#include <cstddef>
#include <vector>

#include "core/samples.hpp"
#include "hdc/config.hpp"
#include "hdc/encoder.hpp"
#include "hdc/hypervectors.hpp"

namespace hdsim::hdc {

/// How many of `dimensions` pruning leaves; at least one.
[[nodiscard]] std::size_t kept_count(const PruneConfig& config, std::size_t dimensions);

/// The dimensions to keep, in rising order, for `Hypervectors::select` and
/// `Encoder::restricted_to`. `encoded` is what `encoder` makes of the `training` samples.
[[nodiscard]] std::vector<Dimension> choose_dimensions(const PruneConfig& config,
                                                       const Encoder& encoder,
                                                       const Samples& training,
                                                       const Hypervectors& encoded,
                                                       std::size_t classes);

}  // namespace hdsim::hdc
