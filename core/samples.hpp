#pragma once

#include <cstdint>
#include <vector>

#include "core/matrix.hpp"

namespace hdsim {

/// A feature after min-max scaling to its width: two's complement, but -1 or +1 at one bit.
using Feature = std::int8_t;

inline constexpr unsigned max_feature_bits = 8;

/// The feature of this rank, from 0, among those of so many bits.
[[nodiscard]] constexpr Feature feature_of_rank(unsigned rank, unsigned bits) {
  return static_cast<Feature>(bits == 1 ? 2 * rank - 1 : rank - (1U << (bits - 1)));
}

[[nodiscard]] constexpr unsigned rank_of_feature(Feature feature, unsigned bits) {
  return static_cast<unsigned>(bits == 1 ? (feature + 1) / 2 : feature + (1 << (bits - 1)));
}

/// The index of a class, from 0.
using Label = std::uint32_t;

/// Labelled samples, one a row.
struct Samples {
  Matrix<Feature> features;
  std::vector<Label> labels;
};

}  // namespace hdsim
