#include "datasets/feature_rows.hpp"

#include <algorithm>
#include <limits>

namespace hdsim::datasets {
namespace {

template <typename T>
bool all_fit(std::span<const double> values) {
  return std::all_of(values.begin(), values.end(), [](double value) {
    return value >= std::numeric_limits<T>::lowest() && value <= std::numeric_limits<T>::max() &&
           static_cast<T>(value) == value;
  });
}

}  // namespace

void FeatureRows::append(std::span<const double> values) {
  if (all_fit<std::uint8_t>(values)) {
    rows_.emplace_back(std::vector<std::uint8_t>(values.begin(), values.end()));
  } else if (all_fit<float>(values)) {
    rows_.emplace_back(std::vector<float>(values.begin(), values.end()));
  } else {
    rows_.emplace_back(std::vector<double>(values.begin(), values.end()));
  }
}

double FeatureRows::at(std::size_t row, std::size_t feature) const {
  return std::visit([&](const auto& values) -> double { return values[feature]; }, rows_[row]);
}

}  // namespace hdsim::datasets
