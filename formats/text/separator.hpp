#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "formats/text/records.hpp"

namespace hdsim {

/// The first records of a text, split at the separator that reads them best.
struct Preview {
  char separator = ',';
  std::vector<Record> records;
  std::size_t width =
      0;  ///< The commonest extent of the records that hold numbers; 0 if none does.
};

/// What a table is for. Labels need not be numbers, and blanks do not split one such as `class 1`.
enum class Content { Numbers, Labels };

/// Tries each separator on the top of `text`, and takes the one that finds the most numbers in rows
/// of one width.
[[nodiscard]] Preview preview(std::string_view text, const std::string& file, Content content);

/// Whether a cell is a number under either decimal mark.
[[nodiscard]] bool looks_numeric(std::string_view cell);

/// Whether a record of one cell would be a row of `width` numbers, or of numbers and a label, at
/// another separator.
[[nodiscard]] bool has_other_separator(const Record& record, std::size_t width);

/// `commas`, `tabs` and so on.
[[nodiscard]] std::string_view separator_name(char separator);

}  // namespace hdsim
