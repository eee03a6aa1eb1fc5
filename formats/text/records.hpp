#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct csv_parser;

namespace hdsim {

/// The separator that stands for any run of spaces and tabs.
inline constexpr char blanks = ' ';

/// A row of delimited text.
struct Record {
  std::size_t line = 0;
  std::vector<std::string> cells;  ///< Unquoted and trimmed.
  bool is_comment = false;         ///< It began with `# `, which is not in the cells.
  bool has_open_quote = false;

  /// The number of cells up to the last that holds something.
  [[nodiscard]] std::size_t extent() const;
  /// Empty beyond the end of the row.
  [[nodiscard]] std::string_view cell(std::size_t position) const {
    return position < cells.size() ? std::string_view(cells[position]) : std::string_view();
  }
};

/// The character that ends the lines of a text. A CR before an LF is trimmed with the last cell.
[[nodiscard]] char line_end_of(std::string_view text);

/// Splits text into records, passing over the empty ones.
class RecordReader {
 public:
  /// `file` names the text in messages.
  RecordReader(std::string_view text, char separator, std::string file);

  /// Overwrites `record` with the next one; false at the end. Throws InputError past a limit.
  bool next(Record& record);

 private:
  struct ParserDeleter {
    void operator()(csv_parser* parser) const;
  };

  std::string_view take_line();
  void read_record(Record& record);
  void parse(std::string_view text);
  void add_cell(std::string_view text);

  std::string_view unread_;
  char separator_;
  char line_end_;
  std::string file_;
  std::unique_ptr<csv_parser, ParserDeleter> parser_;
  std::size_t line_ = 0;
  Record* record_ = nullptr;
  std::size_t cell_count_ = 0;
  bool record_ended_ = false;
};

}  // namespace hdsim
