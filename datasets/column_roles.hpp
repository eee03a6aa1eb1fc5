#pragma once

#include <optional>

#include "formats/columns.hpp"

namespace hdsim::datasets {

/// What the columns of a table are used for, by position.
struct ColumnRoles {
  std::vector<std::size_t> features;
  std::optional<std::size_t> label;
  std::size_t label_width = 1;  ///< Above 1, so many columns from `label` on are one-hot.
  std::optional<std::size_t> group;
  /// Those passed over only because they are empty at the top of the file.
  std::vector<std::size_t> presumed_empty;

  [[nodiscard]] bool is_label(std::size_t position) const {
    return label && position >= *label && position < *label + label_width;
  }
};

/// The roles in a training file. `label` is nothing if the labels are kept elsewhere, empty for the
/// last column, and `FIRST..LAST` for one-hot columns.
[[nodiscard]] ColumnRoles choose_roles(const Columns& columns,
                                       const std::optional<std::string>& label,
                                       const std::vector<std::string>& ignore);

/// The roles in a test file that give the training file's features in the training file's order:
/// by name where both files have names, else by position.
[[nodiscard]] ColumnRoles match_roles(const Columns& test, bool has_label, const Columns& train,
                                      const ColumnRoles& train_roles);

}  // namespace hdsim::datasets
