#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/samples.hpp"
#include "hdc/hypervectors.hpp"

namespace hdsim::hdc {

/// Forward selection: `count` times, takes the dimension that explains most of what those before it
/// leave unexplained of the one-hot labels, in a ridge regression. Gives them in the order taken.
/// An integer dimension is judged by whether it is above its mean.
[[nodiscard]] std::vector<Dimension> select_greedily(const Hypervectors& samples,
                                                     std::span<const Label> labels,
                                                     std::size_t classes, std::size_t count);

}  // namespace hdsim::hdc
