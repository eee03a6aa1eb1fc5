#pragma once

#include "datasets/dataset.hpp"
#include "tests/fuzz/fuzz_input.hpp"

namespace hdsim::tests {

/// Loads a file as samples with a column of labels, and then as both samples and labels.
inline void load_as_array(const std::string& name, std::string_view bytes) {
  static const FuzzFolder folder;
  datasets::DatasetConfig config;
  config.files.train = folder.write(name, bytes);
  parse_or_refuse([&] { return datasets::load(config, 1); });
  config.files.train_labels = config.files.train;
  parse_or_refuse([&] { return datasets::load(config, 1); });
}

}  // namespace hdsim::tests
