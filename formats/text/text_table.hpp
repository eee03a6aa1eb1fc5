#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/input_file.hpp"
#include "formats/text/layout.hpp"

namespace hdsim {

/// The rows of a table in delimited text, read one at a time. Every member throws InputError with
/// the file, the line and the column.
class TextTable {
 public:
  /// `file` must outlive the table. See find_layout for `label`.
  explicit TextTable(const InputFile& file, const std::string& label = {},
                     Content content = Content::Numbers);

  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] const Columns& columns() const { return layout_.columns; }

  /// Below the table and an empty row, rows without a label, such as totals, then count as notes.
  void expect_labels_in(std::size_t column) { label_column_ = column; }
  /// Moves to the next row of data, past comments, repeated headers and notes below the table.
  bool next_row();
  [[nodiscard]] Location where() const { return {layout_.columns.where.file, row_.line}; }
  [[nodiscard]] std::string_view text(std::size_t column) const { return row_.cell(column); }
  /// `remedy` ends the message about a cell that holds no number.
  [[nodiscard]] double number(std::size_t column, std::string_view remedy) const;

  /// The lines passed over so far, other than empty ones and comments.
  [[nodiscard]] const std::vector<std::size_t>& skipped_lines() const { return skipped_lines_; }

 private:
  [[nodiscard]] bool is_note(const Record& record) const;
  [[noreturn]] void refuse_ragged(const Record& record) const;

  Layout layout_;
  RecordReader reader_;
  std::size_t least_width_ = 0;
  std::optional<std::size_t> label_column_;
  Record row_;
  std::vector<std::size_t> skipped_lines_;
};

/// Throws InputError, saying how to save the file, unless `text` is UTF-8.
void require_utf8(std::string_view text, const Location& where);

}  // namespace hdsim
