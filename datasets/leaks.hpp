#pragma once

#include "datasets/raw_samples.hpp"

namespace hdsim::datasets {

/// Looks for features that would give the labels away, other than the columns to `keep`. Returns
/// the columns that count the rows one by one. Throws InputError for any other that may be a
/// counter, a clock or part of a one-hot label.
[[nodiscard]] std::vector<std::size_t> find_leaks(const RawSamples& samples,
                                                  const std::vector<std::string>& keep);

}  // namespace hdsim::datasets
