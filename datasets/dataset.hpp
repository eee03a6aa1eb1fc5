#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/samples.hpp"
#include "datasets/dataset_config.hpp"
#include "datasets/named_set.hpp"

namespace hdsim::datasets {

/// A data set as the model sees it: split, sampled and scaled to `feature_bits`.
struct Dataset {
  Samples train;  ///< Holds every class. Rows keep the order of their file.
  Samples test;
  Samples validation;           ///< Empty unless a share of the training split is held out.
  bool test_is_unused = false;  ///< None of the config's `spent_seeds` was tested on its rows.
  std::vector<std::string> class_names;    ///< By label: numbers ascending, then text.
  std::vector<std::string> feature_names;  ///< Empty if the file has no header.
  std::size_t image_columns = 0;           ///< The features in a row; 0 if samples are no images.
  /// The range of each feature in `train`, in the file's units and without its wild values. At n
  /// bits, x takes the rank floor((x - min) / (max - min) * (2^n - 1) + 0.5), saturated; a constant
  /// feature takes the rank 2^(n - 1).
  std::vector<double> feature_min;
  std::vector<double> feature_max;
  std::string sha256;                 ///< Of the samples, in hexadecimal.
  std::vector<std::string> warnings;  ///< What the user should know of how the files were read.
};

/// What `load` reads; no file for synthetic data. Throws as that does.
[[nodiscard]] DataFiles source_files(const DatasetConfig& config, const Catalogue& catalogue);

/// Reads or generates a data set. `seed` draws the split, the limits' samples and synthetic data.
/// Throws InputError, or its subclass MissingDataError.
[[nodiscard]] Dataset load(const DatasetConfig& config, std::uint64_t seed,
                           const Catalogue& catalogue = {});

}  // namespace hdsim::datasets
