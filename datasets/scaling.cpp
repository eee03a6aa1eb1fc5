#include "datasets/scaling.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>

namespace hdsim::datasets {
namespace {

Feature scale_feature(double value, double min, double max, unsigned bits) {
  const double top = (1U << bits) - 1;
  const double rank = (min == max ? 0.5 : (value - min) / (max - min)) * top + 0.5;
  // In this order, the NaN of a range too wide for a double saturates too.
  return feature_of_rank(static_cast<unsigned>(std::max(0.0, std::min(top, rank))), bits);
}

}  // namespace

FeatureRanges ranges_of(const FeatureRows& samples, const RowList& rows, std::size_t features) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  FeatureRanges ranges{std::vector(features, infinity), std::vector(features, -infinity)};
  for (const std::size_t row : rows) {
    samples.visit(row, [&](auto values) {
      for (std::size_t feature = 0; feature < features; ++feature) {
        const double value = values[feature];
        ranges.min[feature] = std::min(ranges.min[feature], value);
        ranges.max[feature] = std::max(ranges.max[feature], value);
      }
    });
  }
  return ranges;
}

Matrix<Feature> scaled(const FeatureRows& samples, const RowList& rows, const FeatureRanges& ranges,
                       unsigned bits) {
  Matrix<Feature> matrix(rows.size(), ranges.min.size());
  const std::span min(ranges.min);
  const std::span max(ranges.max);
  for (std::size_t index = 0; index < matrix.rows(); ++index) {
    samples.visit(rows[index], [min, max, bits, out = matrix.row(index)](auto values) {
      for (std::size_t feature = 0; feature < out.size(); ++feature) {
        out[feature] = scale_feature(values[feature], min[feature], max[feature], bits);
      }
    });
  }
  return matrix;
}

}  // namespace hdsim::datasets
