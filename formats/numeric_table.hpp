#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "formats/input_file.hpp"

namespace hdsim {

struct ColumnUnit {
  std::string name;    ///< In any letter case.
  double divisor = 1;  ///< Turns a value in this unit into one in the unit that is wanted.
};

/// A column to read from a table.
struct WantedColumn {
  /// The names that it may have; messages use the first. Letter case, spaces and punctuation do not
  /// count, and a unit may follow, so `Voltage (V)` and `voltage_mv` match `voltage`.
  std::vector<std::string> names;
  bool required = true;
  /// If there are any, a unit in the header or in a row below it must be one of them.
  std::vector<ColumnUnit> units{};
  /// If there are any, a cell holds one of these words, spelt as loosely as a name, and is read as
  /// the index of its list. An empty cell is read as -1.
  std::vector<std::vector<std::string>> words{};
};

struct NumericTable {
  /// The values of each wanted column, in the order asked for; none for an absent optional one.
  std::vector<std::vector<double>> columns;
  std::vector<std::size_t> lines;  ///< The line of each row, for messages.
};

/// Reads columns of finite numbers from delimited text, such as a fault map or an error-rate curve,
/// as tolerantly as a data set. Other columns may hold anything. A file without a header must have
/// just the required columns, or all the wanted ones, in order. Throws InputError.
[[nodiscard]] NumericTable read_numeric_table(const InputFile& file,
                                              const std::vector<WantedColumn>& wanted);

/// Whether the header of such a table names this column.
[[nodiscard]] bool has_column(const InputFile& file, const WantedColumn& wanted);

}  // namespace hdsim
