#include "cli/text_layout.hpp"

#include <algorithm>
#include <numeric>
#include <sstream>

#include <fmt/format.h>

namespace hdsim::cli {
namespace {

constexpr std::size_t column_gap = 2;

std::vector<std::size_t> natural_widths(const std::vector<TextColumn>& columns) {
  std::vector<std::size_t> widths;
  for (const TextColumn& column : columns) {
    std::size_t& width = widths.emplace_back(column.title.size());
    for (const std::string& cell : column.cells) {
      width = std::max(width, cell.size());
    }
  }
  return widths;
}

bool too_wide(const std::vector<std::size_t>& widths) {
  return std::accumulate(widths.begin(), widths.end(), column_gap * (widths.size() - 1)) >
         line_width;
}

}  // namespace

void print_columns(std::vector<TextColumn> columns) {
  while (too_wide(natural_widths(columns))) {
    const auto least_needed = std::ranges::max_element(columns, {}, &TextColumn::dispensability);
    if (least_needed->dispensability == 0) {
      break;
    }
    columns.erase(least_needed);
  }
  std::vector<std::size_t> widths = natural_widths(columns);
  while (too_wide(widths) && std::ranges::max(widths) > 2) {
    --*std::ranges::max_element(widths);
  }

  for (std::size_t row = 0; row <= columns.front().cells.size(); ++row) {
    std::string line;
    for (std::size_t index = 0; index < columns.size(); ++index) {
      const std::string& text = row == 0 ? columns[index].title : columns[index].cells[row - 1];
      const std::size_t width = widths[index];
      line.append(index == 0 ? 0 : column_gap, ' ');
      line += text.size() > width ? fmt::format("{:.{}}~", text, width - 1)
                                  : fmt::format("{:>{}}", text, width);
    }
    fmt::print("{}\n", line.substr(0, line.find_last_not_of(' ') + 1));
  }
}

void print_table(const Table& table, std::string_view spare) {
  std::vector<TextColumn> columns;
  for (const std::string& title : table.columns) {
    const std::size_t index = columns.size();
    columns.push_back({title, {}, title == spare ? 1 : 0});
    for (const Row& row : table.rows) {
      const auto* measure = std::get_if<double>(&row[index]);
      columns[index].cells.push_back(measure != nullptr ? fmt::format("{:.4g}", *measure)
                                                        : cell_text(row[index]));
    }
  }
  print_columns(columns);
}

std::string counted(std::size_t count, const std::string& noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

void print_paragraph(const std::string& text) {
  std::istringstream words(text);
  std::string line;
  for (std::string word; words >> word;) {
    if (!line.empty() && line.size() + 1 + word.size() > line_width) {
      fmt::print("{}\n", line);
      line.clear();
    }
    line += (line.empty() ? "" : " ") + word;
  }
  if (!line.empty()) {
    fmt::print("{}\n", line);
  }
}

}  // namespace hdsim::cli
