#pragma once

#include <cstdint>
#include <string>

#include "datasets/dataset_config.hpp"
#include "datasets/raw_samples.hpp"

namespace hdsim::datasets {

/// Classes of equal size, each a cloud of noise about a random centre. The clouds overlap a little
/// whatever the number of features, so that word width and faults have an accuracy to cost.
/// Throws InputError with any `shape_problem`.
[[nodiscard]] RawSamples generate(const SyntheticConfig& config, std::uint64_t seed);

}  // namespace hdsim::datasets
