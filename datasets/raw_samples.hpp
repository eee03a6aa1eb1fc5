#pragma once

#include <optional>
#include <string>
#include <vector>

#include "datasets/column_roles.hpp"
#include "datasets/dataset_config.hpp"
#include "datasets/feature_rows.hpp"
#include "datasets/groups.hpp"
#include "datasets/labels.hpp"

namespace hdsim::datasets {

/// Samples as a file holds them, and how the file was understood. There is at least one.
struct RawSamples {
  FeatureRows rows;
  LabelList labels;    ///< Empty for images whose file of labels was not named.
  GroupList groups;    ///< Empty unless a column has that role.
  std::string format;  ///< In words, for the user.
  Columns columns;
  ColumnRoles roles;
  std::vector<std::string> warnings;
  std::size_t image_columns = 0;  ///< Of an array of images, none of whose pixels is left out.
};

struct RawDataset {
  RawSamples train;
  std::optional<RawSamples> test;  ///< With the same features as `train`, in the same order.
};

/// Reads the files in whichever formats they are. Throws InputError.
[[nodiscard]] RawDataset read_raw(const DataFiles& files);

}  // namespace hdsim::datasets
