#include "formats/text/separator.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <span>
#include <utility>

#include "formats/text/numbers.hpp"

namespace hdsim {
namespace {

/// Whole lines from the top: enough to get past a long preamble, and several even if they are wide.
std::string_view top_of(std::string_view text) {
  constexpr std::size_t least_bytes = 1 << 18;
  constexpr std::size_t least_lines = 4;
  const char line_end = line_end_of(text);
  std::size_t size = 0;
  for (std::size_t lines = 0; size < least_bytes || lines < least_lines; ++lines) {
    const std::size_t end = text.find(line_end, size);
    if (end == std::string_view::npos) {
      return text;
    }
    size = end + 1;
  }
  return text.substr(0, size);
}

struct Attempt {
  Preview preview;
  std::size_t rows = 0;     ///< Those of the commonest width.
  std::size_t numbers = 0;  ///< In those rows.
  std::size_t cells = 0;    ///< In all rows.
};

Attempt attempt(std::string_view text, char separator, const std::string& file) {
  struct Tally {
    std::size_t rows = 0;
    std::size_t numbers = 0;
  };
  std::map<std::size_t, Tally> by_width;
  Attempt result;
  result.preview.separator = separator;
  RecordReader reader(text, separator, file);
  for (Record record; reader.next(record);) {
    const auto numbers =
        static_cast<std::size_t>(std::ranges::count_if(record.cells, looks_numeric));
    if (numbers > 0 && !record.is_comment) {
      Tally& tally = by_width[record.extent()];
      ++tally.rows;
      tally.numbers += numbers;
      if (tally.numbers > result.numbers) {
        result.preview.width = record.extent();
        result.rows = tally.rows;
        result.numbers = tally.numbers;
      }
    }
    result.cells += record.extent();
    result.preview.records.push_back(std::move(record));
    record = {};
  }
  return result;
}

}  // namespace

Preview preview(std::string_view text, const std::string& file, Content content) {
  const std::string_view top = top_of(text);
  // The comma comes last and so loses a tie: beside another separator it marks decimals.
  Attempt best = attempt(top, ';', file);
  for (const char separator : {'\t', '|', ','}) {
    if (top.find(separator) == std::string_view::npos) {
      continue;
    }
    Attempt next = attempt(top, separator, file);
    if (next.numbers > best.numbers || (best.numbers == 0 && next.cells > best.cells)) {
      best = std::move(next);
    }
  }
  if (content == Content::Numbers) {
    // Blanks also split a cell such as `class 1`, so finding a few more numbers proves nothing.
    Attempt next = attempt(top, blanks, file);
    if (next.numbers > 2 * best.numbers || (next.numbers > best.numbers && next.rows > best.rows)) {
      best = std::move(next);
    }
  }
  return std::move(best.preview);
}

bool looks_numeric(std::string_view cell) {
  return parse_value(cell, DecimalMark::Point).has_value();
}

bool has_other_separator(const Record& record, std::size_t width) {
  if (record.is_comment || record.extent() != 1 || width < 2) {
    return false;
  }
  return std::ranges::any_of(std::array{';', '\t', '|', ',', blanks}, [&](char separator) {
    Record split;
    if (!RecordReader(record.cells[0], separator, "").next(split) || split.extent() != width) {
      return false;
    }
    const auto numbers = std::span(split.cells).first(std::max<std::size_t>(width - 1, 2));
    return std::ranges::all_of(numbers, looks_numeric);
  });
}

std::string_view separator_name(char separator) {
  switch (separator) {
    case ',':
      return "commas";
    case ';':
      return "semicolons";
    case '\t':
      return "tabs";
    case '|':
      return "bars";
    default:
      return "spaces";
  }
}

}  // namespace hdsim
