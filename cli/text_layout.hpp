#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "formats/table.hpp"

namespace hdsim::cli {

inline constexpr std::size_t line_width = 100;

struct TextColumn {
  std::string title;
  std::vector<std::string> cells;
  int dispensability = 0;  ///< If the table is too wide, the highest above 0 goes first.
};

/// Prints the columns side by side within `line_width`, shortening the widest if it has to.
void print_columns(std::vector<TextColumn> columns);

/// The same for a table, with measures to four digits. The column `spare` goes if it is too wide.
void print_table(const Table& table, std::string_view spare = {});

/// `1 point`, `2 points`.
[[nodiscard]] std::string counted(std::size_t count, const std::string& noun);

/// Prints a paragraph, broken between words to `line_width`.
void print_paragraph(const std::string& text);

}  // namespace hdsim::cli
