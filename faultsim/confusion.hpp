#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "core/samples.hpp"

namespace hdsim::faultsim {

/// How often each class got each answer. Only the pairs that occurred take room.
struct Confusion {
  using Answers = std::vector<std::pair<Label, std::int64_t>>;  ///< In the order of the labels.

  Confusion() = default;
  Confusion(std::span<const Label> labels, std::span<const Label> predictions);

  void add(Label label, Label predicted, std::int64_t count = 1);
  Confusion& operator+=(const Confusion& other);

  std::vector<Answers> classes;  ///< It ends with the last class that has a sample.
};

}  // namespace hdsim::faultsim
