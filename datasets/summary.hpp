#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "datasets/dataset_config.hpp"

namespace hdsim::datasets {

struct FeatureSummary {
  std::string column;
  double first = 0;  ///< Its value in the first sample.
  double min = 0;
  double max = 0;
};

struct ClassSummary {
  std::string name;
  std::size_t samples = 0;
};

/// How a file was understood.
struct FileSummary {
  std::string file;
  std::string format;
  std::size_t samples = 0;
  std::vector<FeatureSummary> features;
  std::string label_source;  ///< Empty if the file has no labels.
  std::vector<ClassSummary> classes;
  std::vector<std::string> unused_columns;
  /// A digest of the scaled samples and their labels. It does not depend on how they were saved.
  std::string fingerprint;
  std::vector<std::string> warnings;
};

/// Reads the files as `load` does, and sums up the training file and the test file, if there is
/// one.
[[nodiscard]] std::vector<FileSummary> summarize(const DataFiles& files);

}  // namespace hdsim::datasets
