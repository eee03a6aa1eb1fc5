#pragma once

#include <algorithm>
#include <string>

#include <fmt/format.h>

#include "datasets/dataset_config.hpp"
#include "formats/limits.hpp"

namespace hdsim::datasets {

/// Why a shape is impossible or beyond a limit; empty if it is neither. It is inline so that the
/// table of keys need not link the readers.
inline std::string shape_problem(const SyntheticConfig& config) {
  const auto problem = [](const char* key, std::size_t value, std::size_t least, std::size_t most) {
    return value >= least && value <= most
               ? ""
               : fmt::format("dataset.synthetic.{} is {}, but this shape allows {} to {}", key,
                             value, least, most);
  };
  const std::size_t most_samples =
      std::min(max_samples, max_synthetic_values / std::max<std::size_t>(config.features, 1));
  for (const std::string& found :
       {problem("features", config.features, 1, max_features),
        problem("classes", config.classes, 2, max_classes),
        problem("samples", config.samples, config.classes + 1, most_samples)}) {
    if (!found.empty()) {
      return found;
    }
  }
  return "";
}

}  // namespace hdsim::datasets
