#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "datasets/dataset_config.hpp"
#include "datasets/raw_samples.hpp"
#include "datasets/stratified.hpp"

namespace hdsim::datasets {

/// Some rows of a file.
struct Selection {
  const FeatureRows* samples = nullptr;
  std::vector<Label> labels;  ///< Of all the file's rows.
  RowList rows;
};

/// Which rows are learned from, and which are held out.
struct Partition {
  Selection train;
  Selection test;
  Selection validation;
  bool test_is_unused = false;
};

/// Splits and samples `raw`, which must outlive the result. Throws InputError.
[[nodiscard]] Partition partition(const RawDataset& raw,
                                  const std::vector<std::string>& class_names,
                                  const DatasetConfig& config, std::uint64_t seed);

}  // namespace hdsim::datasets
