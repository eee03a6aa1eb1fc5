#include "formats/text/records.hpp"

#include <algorithm>
#include <new>
#include <utility>

#include <csv.h>
#include <fmt/format.h>

#include "core/input_error.hpp"
#include "formats/limits.hpp"
#include "formats/text/strings.hpp"

namespace hdsim {
namespace {

/// Leaves room for the label and for ignored columns.
constexpr std::size_t max_cells = max_features + 1000;

}  // namespace

std::size_t Record::extent() const {
  std::size_t count = cells.size();
  while (count > 0 && cells[count - 1].empty()) {
    --count;
  }
  return count;
}

char line_end_of(std::string_view text) {
  return text.find('\n') == std::string_view::npos ? '\r' : '\n';
}

void RecordReader::ParserDeleter::operator()(csv_parser* parser) const {
  csv_free(parser);
  delete parser;
}

RecordReader::RecordReader(std::string_view text, char separator, std::string file)
    : unread_(text),
      separator_(separator),
      line_end_(line_end_of(text)),
      file_(std::move(file)),
      parser_(new csv_parser) {
  constexpr std::size_t buffer_step = 1 << 16;
  csv_init(parser_.get(), 0);
  csv_set_delim(parser_.get(), static_cast<unsigned char>(separator));
  csv_set_blk_size(parser_.get(), buffer_step);
}

bool RecordReader::next(Record& record) {
  while (!unread_.empty()) {
    read_record(record);
    if (record.extent() > 0 || record.has_open_quote) {
      return true;
    }
  }
  return false;
}

std::string_view RecordReader::take_line() {
  std::string_view line = unread_.substr(0, unread_.find(line_end_));
  unread_.remove_prefix(std::min(line.size() + 1, unread_.size()));
  ++line_;
  if (line.size() > max_row_bytes) {
    throw InputError({file_, line_}, fmt::format("the line is longer than the limit of {} MiB",
                                                 max_row_bytes >> 20));
  }
  if (line.starts_with(byte_order_mark)) {
    line.remove_prefix(byte_order_mark.size());
  }
  return line.substr(0, line.find_last_not_of('\r') + 1);
}

void RecordReader::read_record(Record& record) {
  std::string_view line = take_line();
  record.line = line_;
  record.is_comment = line == "#" || line.starts_with("# ");
  record_ = &record;
  cell_count_ = 0;
  record_ended_ = false;
  line = line.substr(record.is_comment ? 1 : 0);
  if (trim(line).empty()) {
    record_ended_ = true;
  } else {
    parse(line);
  }
  // A quoted cell may run over several lines.
  const std::size_t unread_at_start = unread_.size();
  while (!record_ended_ && !unread_.empty() && unread_at_start - unread_.size() <= max_row_bytes) {
    parse(take_line());
  }
  if (cell_count_ > max_cells) {
    throw InputError(
        {file_, record.line},
        fmt::format("the row has {} columns; the limit is {} features", cell_count_, max_features));
  }
  record.has_open_quote = !record_ended_;
  record.cells.resize(cell_count_);
}

void RecordReader::parse(std::string_view text) {
  std::string line = std::string(text) + '\n';
  // libcsv would end the record at a stray CR.
  std::ranges::replace(line, '\r', ' ');
  if (separator_ == blanks) {
    std::ranges::replace(line, '\t', ' ');
  }
  const auto on_cell = [](void* bytes, std::size_t size, void* reader) {
    static_cast<RecordReader*>(reader)->add_cell({static_cast<const char*>(bytes), size});
  };
  const auto on_record = [](int /*terminator*/, void* reader) {
    static_cast<RecordReader*>(reader)->record_ended_ = true;
  };
  if (csv_parse(parser_.get(), line.data(), line.size(), on_cell, on_record, this) != line.size()) {
    throw std::bad_alloc();
  }
}

void RecordReader::add_cell(std::string_view text) {
  text = trim(text);
  if (separator_ == blanks && text.empty()) {
    return;
  }
  if (cell_count_ < record_->cells.size()) {
    record_->cells[cell_count_] = text;
  } else if (cell_count_ < max_cells) {
    record_->cells.emplace_back(text);
  }
  ++cell_count_;
}

}  // namespace hdsim
