#pragma once

#include <cstddef>
#include <vector>

#include "core/samples.hpp"
#include "datasets/feature_rows.hpp"
#include "datasets/stratified.hpp"

namespace hdsim::datasets {

/// The least and the greatest value of each feature.
struct FeatureRanges {
  std::vector<double> min;
  std::vector<double> max;
};

[[nodiscard]] FeatureRanges ranges_of(const FeatureRows& samples, const RowList& rows,
                                      std::size_t features);

/// Maps each range onto so many bits, as Dataset describes.
[[nodiscard]] Matrix<Feature> scaled(const FeatureRows& samples, const RowList& rows,
                                     const FeatureRanges& ranges, unsigned bits = max_feature_bits);

}  // namespace hdsim::datasets
