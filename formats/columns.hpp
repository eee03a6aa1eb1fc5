#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "core/input_error.hpp"

namespace hdsim {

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
  /// The column that a user means by a name or a number from 1; where both fit, by `name 3` or
  /// `number 3`. Throws InputError.
  [[nodiscard]] std::size_t find(std::string_view wanted) const;
};

/// Whether headers commonly give the column of labels this name.
[[nodiscard]] bool is_usual_label_name(std::string_view name);

}  // namespace hdsim
