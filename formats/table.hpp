#pragma once

#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace hdsim {

/// A value in a table: none, a count, a measure or text.
using Cell = std::variant<std::monostate, std::uint64_t, double, std::string>;
using Row = std::vector<Cell>;

template <typename T>
[[nodiscard]] Cell to_cell(const std::optional<T>& value) {
  return value ? Cell(*value) : Cell();
}

/// The shortest text that reads back as the same value.
[[nodiscard]] std::string cell_text(const Cell& cell);
/// The value of a count or a measure.
[[nodiscard]] std::optional<double> to_number(const Cell& cell);

/// A row that begins with the values of the swept keys.
[[nodiscard]] Row keyed_row(const std::vector<std::string>& swept, const Row& cells);

struct Table {
  std::vector<std::string> columns;
  std::vector<Row> rows;

  /// The position of a column, which must exist.
  [[nodiscard]] std::size_t column(std::string_view name) const;
};

/// Writes a line of CSV. Text that a spreadsheet would run as a formula gets a leading apostrophe.
void write_csv_row(std::ostream& stream, const Row& row);
void write_csv(std::ostream& stream, const Table& table);
void write_csv(const std::filesystem::path& file, const Table& table);

}  // namespace hdsim
