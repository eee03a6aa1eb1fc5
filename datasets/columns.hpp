#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/input_error.hpp"

namespace hdsim::datasets {

enum class ColumnKind {
  Numbers,
  Text,
  Empty,
  RowNames,  ///< The unnamed first column that pandas and R write.
};

struct Column {
  std::string name;  ///< Empty without a header.
  ColumnKind kind = ColumnKind::Numbers;

  [[nodiscard]] bool holds_data() const {
    return kind == ColumnKind::Numbers || kind == ColumnKind::Text;
  }
};

/// The columns of a table, and the place of its header or first row.
struct Columns {
  Location where;
  std::vector<Column> all;
  bool may_hold_labels = true;  ///< The pixels of images, for one, do not.

  [[nodiscard]] bool are_named() const;
  /// The positions of those that hold data.
  [[nodiscard]] std::vector<std::size_t> with_data() const;
  /// `column 3 ("AC")`, for messages.
  [[nodiscard]] std::string title(std::size_t position) const;
  /// The first few names, for messages.
  [[nodiscard]] std::string listing() const;
  /// The column that a user means by a name or a number from 1. Throws InputError.
  [[nodiscard]] std::size_t find(std::string_view wanted) const;
};

/// Whether headers commonly give the column of labels this name.
[[nodiscard]] bool is_usual_label_name(std::string_view name);

/// What the columns of a table are used for, by position.
struct ColumnRoles {
  std::vector<std::size_t> features;
  std::optional<std::size_t> label;
  std::optional<std::size_t> group;
  /// Those passed over only because they are empty at the top of the file.
  std::vector<std::size_t> presumed_empty;
};

/// The roles in a training file. `label` is nothing if the labels are kept elsewhere, and empty for
/// the last column.
[[nodiscard]] ColumnRoles choose_roles(const Columns& columns,
                                       const std::optional<std::string>& label,
                                       const std::vector<std::string>& ignore);

/// The roles in a test file that give the training file's features in the training file's order:
/// by name where both files have names, else by position.
[[nodiscard]] ColumnRoles match_roles(const Columns& test, bool has_label, const Columns& train,
                                      const ColumnRoles& train_roles);

}  // namespace hdsim::datasets
