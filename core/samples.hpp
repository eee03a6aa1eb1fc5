#pragma once

#include <cstdint>
#include <vector>

#include "core/matrix.hpp"

namespace hdsim {

/// A feature after min-max scaling to the whole signed 8-bit range.
using Feature = std::int8_t;

/// The index of a class, from 0.
using Label = std::uint32_t;

/// Labelled samples, one a row.
struct Samples {
  Matrix<Feature> features;
  std::vector<Label> labels;
};

}  // namespace hdsim
