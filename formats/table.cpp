#include "formats/table.hpp"

#include <algorithm>
#include <charconv>
#include <ostream>
#include <stdexcept>

#include <csv.h>
#include <fmt/format.h>

#include "os/files.hpp"

namespace hdsim {
namespace {

bool reads_as_formula(std::string_view text) {
  if (text.empty() || std::string_view("=+-@\t\r").find(text.front()) == std::string_view::npos) {
    return false;
  }
  double number = 0;
  return std::from_chars(text.begin(), text.end(), number).ptr != text.end();
}

std::string csv_field(const Cell& cell) {
  std::string text = cell_text(cell);
  if (reads_as_formula(text)) {
    text.insert(0, "'");
  }
  // Semicolons and tabs part fields in the spreadsheets of some locales.
  if (text.find_first_of(",;\t\"\r\n") == std::string::npos) {
    return text;
  }
  std::string quoted(csv_write(nullptr, 0, text.data(), text.size()), '\0');
  csv_write(quoted.data(), quoted.size(), text.data(), text.size());
  return quoted;
}

}  // namespace

std::string cell_text(const Cell& cell) {
  return std::visit(
      []<typename T>(const T& value) -> std::string {
        if constexpr (std::is_same_v<T, std::monostate>) {
          return "";
        } else {
          return fmt::to_string(value);
        }
      },
      cell);
}

std::optional<double> to_number(const Cell& cell) {
  if (const auto* count = std::get_if<std::uint64_t>(&cell)) {
    return static_cast<double>(*count);
  }
  if (const auto* measure = std::get_if<double>(&cell)) {
    return *measure;
  }
  return std::nullopt;
}

Row keyed_row(const std::vector<std::string>& swept, const Row& cells) {
  Row row(swept.begin(), swept.end());
  row.insert(row.end(), cells.begin(), cells.end());
  return row;
}

std::size_t Table::column(std::string_view name) const {
  const auto found = std::ranges::find(columns, name);
  if (found == columns.end()) {
    throw std::out_of_range(fmt::format("the table has no column {}", name));
  }
  return static_cast<std::size_t>(found - columns.begin());
}

void write_csv_row(std::ostream& stream, const Row& row) {
  const char* separator = "";
  for (const Cell& cell : row) {
    stream << separator << csv_field(cell);
    separator = ",";
  }
  stream << '\n';
}

void write_csv(std::ostream& stream, const Table& table) {
  write_csv_row(stream, Row(table.columns.begin(), table.columns.end()));
  for (const Row& row : table.rows) {
    write_csv_row(stream, row);
  }
}

void write_csv(const std::filesystem::path& file, const Table& table) {
  write_file(file, [&](std::ostream& stream) { write_csv(stream, table); });
}

}  // namespace hdsim
