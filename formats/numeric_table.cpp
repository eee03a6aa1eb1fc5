#include "formats/numeric_table.hpp"

#include <algorithm>
#include <charconv>
#include <optional>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/text/strings.hpp"
#include "formats/text/text_table.hpp"

namespace hdsim {
namespace {

using Positions = std::vector<std::optional<std::size_t>>;

bool is_name(const WantedColumn& wanted, std::string_view text) {
  return std::ranges::find(wanted.names, name_key(text), name_key) != wanted.names.end();
}

/// What a column's name has after one or two of the wanted names; nothing if it is another column.
std::optional<std::string_view> unit_in_name(const WantedColumn& wanted, std::string_view name) {
  const auto is_wanted = [&](std::size_t length) {
    const std::string key = name_key(name.substr(0, length));
    return std::ranges::any_of(wanted.names, [&](const std::string& known) {
      const std::string first = name_key(known);
      return key == first || (key.starts_with(first) && is_name(wanted, key.substr(first.size())));
    });
  };
  if (const std::size_t bracket = name.find_first_of("([");
      bracket < name.size() && is_wanted(bracket)) {
    return is_name(wanted, name.substr(bracket)) ? "" : name.substr(bracket);
  }
  for (const ColumnUnit& unit : wanted.units) {
    // A trailing 1 numbers a column.
    if (unit.name != "1" && lower_case(name).ends_with(lower_case(unit.name)) &&
        is_wanted(name.size() - unit.name.size())) {
      return name.substr(name.size() - unit.name.size());
    }
  }
  return is_wanted(name.size()) ? std::optional<std::string_view>("") : std::nullopt;
}

const ColumnUnit* find_unit(const WantedColumn& wanted, std::string_view text) {
  std::string bare = lower_case(text);
  std::erase_if(bare, [](char c) { return std::string_view("()[]").find(c) != std::string::npos; });
  const auto found = std::ranges::find_if(
      wanted.units, [&](const ColumnUnit& unit) { return lower_case(unit.name) == trim(bare); });
  return found == wanted.units.end() ? nullptr : &*found;
}

/// The divisor of each wanted column, by the unit in its name or else in the row below.
std::vector<double> divisors_of(const Layout& layout, const std::vector<WantedColumn>& wanted,
                                const Positions& positions) {
  bool has_row_of_units = false;
  for (std::size_t column = 0; column < wanted.size(); ++column) {
    has_row_of_units =
        has_row_of_units ||
        (positions[column] &&
         find_unit(wanted[column], layout.subheader.cell(*positions[column])) != nullptr);
  }
  std::vector<double> divisors(wanted.size(), 1);
  for (std::size_t column = 0; column < wanted.size(); ++column) {
    if (!positions[column] || wanted[column].units.empty()) {
      continue;
    }
    const std::size_t position = *positions[column];
    std::string_view text = unit_in_name(wanted[column], layout.header.cell(position)).value_or("");
    if (text.empty() && has_row_of_units) {
      text = layout.subheader.cell(position);
    }
    if (const ColumnUnit* unit = find_unit(wanted[column], text)) {
      divisors[column] = unit->divisor;
    } else if (!text.empty() && text != "-") {
      std::vector<std::string_view> known;
      std::ranges::transform(wanted[column].units, std::back_inserter(known), &ColumnUnit::name);
      throw InputError(
          layout.columns.where,
          fmt::format("{} has the unknown unit {}; give none, or one of {}",
                      layout.columns.title(position), in_quotes(text), fmt::join(known, ", ")));
    }
  }
  return divisors;
}

Positions positions_by_name(const Columns& columns, const std::vector<WantedColumn>& wanted) {
  Positions positions;
  for (const WantedColumn& column : wanted) {
    std::optional<std::size_t> found;
    for (std::size_t position = 0; position < columns.all.size(); ++position) {
      if (!unit_in_name(column, columns.all[position].name)) {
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

double word_index(const TextTable& text, std::size_t position, const WantedColumn& wanted) {
  const std::string_view cell = text.text(position);
  if (cell.empty()) {
    return -1;
  }
  std::vector<std::string_view> known;
  for (const std::vector<std::string>& spellings : wanted.words) {
    if (std::ranges::find(spellings, name_key(cell), name_key) != spellings.end()) {
      return static_cast<double>(known.size());
    }
    known.emplace_back(spellings.front());
  }
  throw InputError(text.where(),
                   fmt::format("{} holds {}; give one of {}", text.columns().title(position),
                               in_quotes(cell), fmt::join(known, ", ")));
}

double quantity(const TextTable& text, std::size_t position, double divisor) {
  const std::string_view cell = text.text(position);
  std::uint32_t address = 0;
  if (lower_case(cell).starts_with("0x") &&
      std::from_chars(cell.begin() + 2, cell.end(), address, 16) ==
          std::from_chars_result{cell.end(), {}}) {
    return address;
  }
  return text.number(position, "") / (cell.ends_with('%') ? 1 : divisor);
}

}  // namespace

bool has_column(const InputFile& file, const WantedColumn& wanted) {
  return std::ranges::any_of(TextTable(file).columns().all, [&](const Column& column) {
    return unit_in_name(wanted, column.name).has_value();
  });
}

NumericTable read_numeric_table(const InputFile& file, const std::vector<WantedColumn>& wanted) {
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
  const std::vector<double> divisors = divisors_of(text.layout(), wanted, positions);
  NumericTable table;
  table.columns.resize(wanted.size());
  while (text.next_row()) {
    for (std::size_t column = 0; column < wanted.size(); ++column) {
      if (positions[column] && !wanted[column].words.empty()) {
        table.columns[column].push_back(word_index(text, *positions[column], wanted[column]));
      } else if (positions[column]) {
        table.columns[column].push_back(quantity(text, *positions[column], divisors[column]));
      }
    }
    table.lines.push_back(text.where().line);
  }
  return table;
}

}  // namespace hdsim
