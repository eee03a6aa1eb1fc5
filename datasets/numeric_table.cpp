#include "datasets/numeric_table.hpp"

#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "datasets/input_file.hpp"
#include "datasets/text/strings.hpp"
#include "datasets/text/text_table.hpp"

namespace hdsim::datasets {
namespace {

using Positions = std::vector<std::optional<std::size_t>>;

bool goes_by(const WantedColumn& wanted, std::string_view name) {
  const std::string whole = name_key(name);
  const std::string without_unit = name_key(name.substr(0, name.find_first_of("([")));
  return std::any_of(wanted.names.begin(), wanted.names.end(), [&](const std::string& known) {
    return name_key(known) == whole || name_key(known) == without_unit;
  });
}

Positions positions_by_name(const Columns& columns, const std::vector<WantedColumn>& wanted) {
  Positions positions;
  for (const WantedColumn& column : wanted) {
    std::optional<std::size_t> found;
    for (std::size_t position = 0; position < columns.all.size(); ++position) {
      if (!goes_by(column, columns.all[position].name)) {
        continue;
      }
      if (found) {
        throw InputError(
            columns.where,
            fmt::format("both {} and {} could be the column {}; rename one", columns.title(*found),
                        columns.title(position), column.names[0]));
      }
      found = position;
    }
    if (!found && column.required) {
      throw InputError(columns.where,
                       fmt::format("no column is named {}; the header has {}",
                                   fmt::join(column.names, " or "), columns.listing()));
    }
    positions.push_back(found);
  }
  return positions;
}

Positions positions_in_order(const Columns& columns, const std::vector<WantedColumn>& wanted) {
  const std::vector<std::size_t> filled = columns.with_data();
  const bool has_all = filled.size() == wanted.size();
  Positions positions;
  std::vector<std::string> required;
  std::size_t used = 0;
  for (const WantedColumn& column : wanted) {
    const bool is_present = (has_all || column.required) && used < filled.size();
    positions.push_back(is_present ? std::optional(filled[used++]) : std::nullopt);
    if (column.required) {
      required.push_back(column.names[0]);
    }
  }
  if (!has_all && filled.size() != required.size()) {
    throw InputError(columns.where,
                     fmt::format("the table has {} columns and no header; add one that names {}",
                                 filled.size(), fmt::join(required, ", ")));
  }
  return positions;
}

}  // namespace

NumericTable read_numeric_table(const std::filesystem::path& path,
                                const std::vector<WantedColumn>& wanted) {
  const InputFile file = read_file(path);
  TextTable text(file);
  if (text.layout().header.line == 0 && !text.layout().title_lines.empty() &&
      text.columns().with_data().size() > 1) {
    // It may be a header that does not line up, and taking the columns in order could mix them up.
    throw InputError({file.name, text.layout().title_lines.back()},
                     "this line does not name each column below it; mend it, or delete it");
  }
  const Positions positions = text.columns().are_named()
                                  ? positions_by_name(text.columns(), wanted)
                                  : positions_in_order(text.columns(), wanted);
  NumericTable table;
  table.columns.resize(wanted.size());
  while (text.next_row()) {
    for (std::size_t column = 0; column < wanted.size(); ++column) {
      if (positions[column]) {
        table.columns[column].push_back(text.number(*positions[column], ""));
      }
    }
    table.lines.push_back(text.where().line);
  }
  return table;
}

}  // namespace hdsim::datasets
