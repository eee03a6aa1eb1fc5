#include "formats/text/text_table.hpp"

#include <algorithm>
#include <optional>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/limits.hpp"
#include "formats/text/dialects.hpp"
#include "formats/text/strings.hpp"

namespace hdsim {
namespace {

constexpr const char* not_utf8 = "this is not UTF-8 text; save the file as \"CSV UTF-8\"";

Layout checked_layout(const InputFile& file, const std::string& label, Content content) {
  const std::string_view text = file.bytes;
  if (text.find('\0') != std::string_view::npos) {
    throw InputError({file.name}, not_utf8);
  }
  const char line_end = line_end_of(text);
  std::size_t lines = 0;
  for (auto at = text.find(line_end); at != std::string::npos; at = text.find(line_end, at + 1)) {
    if (++lines > max_samples) {
      throw InputError({file.name},
                       fmt::format("has more than the limit of {} lines", max_samples));
    }
  }
  Preview top = preview(text, file.name, content);
  make_top_plain(top, file.name);
  Layout layout = find_layout(top, file.name, label);
  if (content == Content::Numbers && top.width == 0) {
    throw InputError(
        layout.columns.where,
        "found no rows of numbers with commas, semicolons, tabs or spaces between them");
  }
  require_utf8(fmt::format("{}", fmt::join(layout.header.cells, " ")), layout.columns.where);
  return layout;
}

}  // namespace

TextTable::TextTable(const InputFile& file, const std::string& label, Content content)
    : layout_(checked_layout(file, label, content)),
      reader_(file.bytes, layout_.separator, file.name),
      skipped_lines_(layout_.title_lines) {
  // A row may stop short of a last column of remarks. One that lacks a number may have slipped.
  for (std::size_t column = 0; column < columns().all.size(); ++column) {
    if (columns().all[column].kind == ColumnKind::Numbers) {
      least_width_ = column + 1;
    }
  }
}

bool TextTable::next_row() {
  std::optional<Record> first_note;
  for (std::size_t line_above = row_.line; reader_.next(row_); line_above = row_.line) {
    if (row_.has_open_quote) {
      throw InputError(where(), "a quotation mark opens a cell and none closes it");
    }
    if (row_.line < layout_.first_data_line || row_.is_comment) {
      continue;
    }
    const bool is_footer = label_column_ && text(*label_column_).empty() &&
                           row_.line > layout_.first_data_line &&
                           (first_note || row_.line > line_above + 1);
    if (row_.cells == layout_.header.cells) {
      skipped_lines_.push_back(row_.line);
    } else if (is_footer || is_note(row_)) {
      skipped_lines_.push_back(row_.line);
      first_note = first_note ? first_note : row_;
    } else if (first_note) {
      refuse_ragged(*first_note);
    } else if (row_.cells.size() < least_width_ || row_.extent() > columns().all.size()) {
      refuse_ragged(row_);
    } else {
      return true;
    }
  }
  return false;
}

double TextTable::number(std::size_t column, std::string_view remedy) const {
  const std::string_view cell = text(column);
  if (const auto value = parse_value(cell, layout_.decimal_mark)) {
    return *value;
  }
  const std::string title = columns().title(column);
  if (row_.cells.size() < columns().all.size()) {
    refuse_ragged(row_);
  }
  if (is_missing(cell)) {
    throw InputError(where(),
                     fmt::format("{} has a missing value{}; fill it in or delete the row{}", title,
                                 cell.empty() ? "" : ", " + in_quotes(cell), remedy));
  }
  if (looks_numeric(cell)) {
    throw InputError(where(), fmt::format("the comma of {} in {} may mark decimals or thousands; "
                                          "save the numbers with decimal points and no grouping",
                                          in_quotes(cell), title));
  }
  throw InputError(where(), fmt::format("{} holds {}, which is not a finite number; correct it{}",
                                        title, in_quotes(cell), remedy));
}

bool TextTable::is_note(const Record& record) const {
  const auto is_filled = [](const std::string& cell) { return !cell.empty(); };
  const auto first = std::ranges::find_if(record.cells, is_filled);
  if (columns().all.size() < 2 || looks_numeric(*first) ||
      has_other_separator(record, columns().all.size())) {
    return false;
  }
  const bool stands_alone = std::none_of(first + 1, record.cells.end(), is_filled);
  const bool is_prose = record.extent() != columns().all.size() &&
                        std::none_of(first, record.cells.end(), looks_numeric);
  return stands_alone || is_prose;
}

void TextTable::refuse_ragged(const Record& record) const {
  if (record.cells.size() == columns().all.size() && record.extent() > 1 && label_column_ &&
      record.cell(*label_column_).empty()) {
    throw InputError({where().file, record.line},
                     "the label is missing; fill it in or delete the row");
  }
  throw InputError(
      {where().file, record.line},
      fmt::format("the row has {} columns where the table has {}, separated by {}", record.extent(),
                  columns().all.size(), separator_name(layout_.separator)));
}

void require_utf8(std::string_view text, const Location& where) {
  if (!recode(std::string(text), "UTF-8", "UTF-8")) {
    throw InputError(where, not_utf8);
  }
}

}  // namespace hdsim
