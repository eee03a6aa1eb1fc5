#include "datasets/feature_rows.hpp"

#include <algorithm>
#include <limits>

namespace hdsim::datasets {
namespace {

template <typename T>
bool all_fit(std::span<const double> values) {
  return std::ranges::all_of(values, [](double value) {
    return value >= std::numeric_limits<T>::lowest() && value <= std::numeric_limits<T>::max() &&
           static_cast<T>(value) == value;
  });
}

}  // namespace

void FeatureRows::append(std::span<const double> values) {
  width_ = values.size();
  if (size_ % block_rows() == 0) {
    std::get<std::vector<double>>(blocks_.emplace_back()).reserve(block_rows() * width_);
  }
  auto& block = std::get<std::vector<double>>(blocks_.back());
  block.insert(block.end(), values.begin(), values.end());
  if (++size_ % block_rows() != 0) {
    return;
  }
  if (all_fit<std::uint8_t>(block)) {
    blocks_.back() = std::vector<std::uint8_t>(block.begin(), block.end());
  } else if (all_fit<float>(block)) {
    blocks_.back() = std::vector<float>(block.begin(), block.end());
  }
}

double FeatureRows::at(std::size_t row, std::size_t feature) const {
  return visit(row, [&](auto values) -> double { return values[feature]; });
}

}  // namespace hdsim::datasets
