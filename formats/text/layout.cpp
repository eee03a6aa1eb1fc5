#include "formats/text/layout.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <utility>

#include "formats/text/strings.hpp"

namespace hdsim {
namespace {

using Records = std::span<const Record>;

bool is_text(std::string_view cell) { return !looks_numeric(cell) && !is_missing(cell); }

/// A column holds numbers if at least half of its filled cells do.
std::vector<Column> classify_columns(Records rows, std::size_t width) {
  std::vector<std::size_t> numbers(width);
  std::vector<std::size_t> texts(width);
  std::vector<bool> is_filled(width);
  for (const Record& row : rows) {
    for (std::size_t at = 0; !row.is_comment && at < std::min(width, row.cells.size()); ++at) {
      const std::string& cell = row.cells[at];
      is_filled[at] = is_filled[at] || !cell.empty();
      if (looks_numeric(cell)) {
        ++numbers[at];
      } else if (!is_missing(cell)) {
        ++texts[at];
      }
    }
  }
  std::vector<Column> columns(width);
  for (std::size_t at = 0; at < width; ++at) {
    const ColumnKind kind = numbers[at] >= texts[at] ? ColumnKind::Numbers : ColumnKind::Text;
    columns[at].kind = is_filled[at] ? kind : ColumnKind::Empty;
  }
  return columns;
}

/// Whether a row is as wide as the table and has numbers in at least half of the places for them.
bool fits_body(const Record& row, const std::vector<Column>& columns) {
  if (row.is_comment || row.extent() != columns.size()) {
    return false;
  }
  std::size_t numbers = 0;
  std::size_t texts = 0;
  for (std::size_t at = 0; at < columns.size(); ++at) {
    // A dash may be a missing value, but also stands in a row of units for none.
    const bool is_telling = row.cells[at].find_first_not_of('-') != std::string::npos;
    if (columns[at].kind == ColumnKind::Numbers && is_telling) {
      ++(is_text(row.cells[at]) ? texts : numbers);
    }
  }
  return numbers > 0 && numbers >= texts;
}

/// Whether a row that does not fit is damaged data, to be reported, rather than a title.
bool is_damaged_data(const Record& row) {
  const auto numbers = std::ranges::count_if(row.cells, looks_numeric);
  const auto texts = std::ranges::count_if(row.cells, is_text);
  return !row.is_comment && numbers >= texts && (numbers > 1 || looks_numeric(row.cell(0)));
}

bool occurs_in(Records rows, std::size_t column, std::string_view cell) {
  return std::ranges::any_of(rows, [&](const Record& row) { return row.cell(column) == cell; });
}

/// The longest run of a row whose numbers count up from `start`, and begin again only where tables
/// were joined, as in `0,1,2,0`. It is 0 for any other row, and if a word of the row recurs below.
std::size_t longest_count(const Record& row, Records below, std::size_t start) {
  std::size_t run = 0;
  std::size_t longest = 0;
  std::size_t runs = 0;
  for (std::size_t at = 0; at < row.cells.size(); ++at) {
    const std::string& cell = row.cells[at];
    if (cell == std::to_string(start)) {
      run = 0;
      ++runs;
    }
    if (cell == std::to_string(start + run)) {
      longest = std::max(longest, ++run);
    } else if (!cell.empty() && (looks_numeric(cell) || occurs_in(below, at, cell))) {
      return 0;
    }
  }
  return runs <= 3 ? longest : 0;
}

/// Whether a row counts the columns, and is unlike the samples below it.
bool numbers_columns(const Record& row, Records below) {
  constexpr std::size_t convincing_rows = 8;
  if (below.size() < convincing_rows ||
      std::max(longest_count(row, below, 0), longest_count(row, below, 1)) < 2) {
    return false;
  }
  std::size_t unlike = 0;
  for (std::size_t at = 0; at < row.cells.size(); ++at) {
    unlike += occurs_in(below, at, row.cells[at]) ? 0U : 1U;
  }
  return 2 * unlike >= row.cells.size();
}

/// Whether a row of numbers is a header all the same: `0,1,2,3,...` as pandas writes it, or
/// `900,902,904,class`.
bool is_numeric_header(const Record& row, Records below, const std::string& label) {
  constexpr std::size_t convincing_count = 4;
  bool names_label = false;
  for (std::size_t at = 0; at < row.cells.size(); ++at) {
    if (const std::string& cell = row.cells[at]; !cell.empty() && !looks_numeric(cell)) {
      if (occurs_in(below, at, cell)) {
        return false;
      }
      const bool is_usual = cell.size() > 1 && is_usual_label_name(cell);
      names_label =
          names_label || is_usual || (!label.empty() && name_key(cell) == name_key(label));
    }
  }
  return !below.empty() && (names_label || longest_count(row, below, 0) >= convincing_count);
}

bool could_be_unit(std::string_view cell) {
  constexpr auto usual = std::to_array<std::string_view>(
      {"", "v", "mv", "volts", "ppm", "ppb", "fraction", "mm", "cm", "kg", "ms", "hz"});
  return cell.find_first_of("([") == 0 || cell.ends_with("/bit") ||
         std::ranges::find(usual, name_key(cell)) != usual.end();
}

/// The row above the data that names the most columns. A row of units names fewer, as units repeat,
/// and none if it holds nothing else.
std::optional<std::size_t> best_header(Records above, const std::vector<Column>& columns,
                                       char separator) {
  const auto filled = static_cast<std::size_t>(
      std::ranges::count_if(columns, [](const Column& c) { return c.holds_data(); }));
  std::optional<std::size_t> best;
  std::pair<std::size_t, bool> best_score;
  for (std::size_t index = 0; index < above.size(); ++index) {
    const Record& row = above[index];
    const bool is_as_wide = row.extent() == columns.size();
    if (row.extent() < columns.size() || (separator == blanks && !is_as_wide) ||
        is_damaged_data(row)) {
      continue;
    }
    std::set<std::string_view> names;
    std::size_t named = 0;
    for (std::size_t at = 0; at < columns.size(); ++at) {
      if (columns[at].holds_data() && !row.cells[at].empty()) {
        names.insert(row.cells[at]);
        ++named;
      }
    }
    const std::pair score(std::ranges::all_of(names, could_be_unit) ? 0 : names.size(),
                          !row.is_comment);
    if (2 * named >= filled && score >= best_score) {
      best = index;
      best_score = score;
    }
  }
  return best;
}

DecimalMark find_decimal_mark(Records rows, const std::vector<Column>& columns, char separator) {
  std::map<DecimalMark, std::size_t> proofs;
  bool has_comma = false;
  for (const Record& row : rows) {
    for (std::size_t at = 0; at < std::min(columns.size(), row.cells.size()); ++at) {
      const std::string& cell = row.cells[at];
      proofs[proven_mark(cell)] += columns[at].kind == ColumnKind::Numbers ? 1U : 0U;
      has_comma = has_comma || (cell.find(',') != std::string::npos && looks_numeric(cell));
    }
  }
  if (proofs[DecimalMark::Point] == proofs[DecimalMark::Comma]) {
    // Spreadsheets write semicolons where the comma is taken.
    return separator == ';' && has_comma ? DecimalMark::Comma : DecimalMark::Unknown;
  }
  return proofs[DecimalMark::Point] > proofs[DecimalMark::Comma] ? DecimalMark::Point
                                                                 : DecimalMark::Comma;
}

void name_columns(std::vector<Column>& columns, const Record& header) {
  for (std::size_t at = 0; at < columns.size(); ++at) {
    columns[at].name = header.cell(at);
  }
  const auto first = std::ranges::find_if(columns, [](const Column& c) { return c.holds_data(); });
  if (header.line != 0 && first != columns.end() &&
      (first->name.empty() || first->name == "Unnamed: 0")) {
    first->kind = ColumnKind::RowNames;
  }
}

struct Boundaries {
  std::optional<std::size_t> header;
  std::size_t body = 0;
};

Boundaries find_boundaries(const Preview& preview, const std::string& label) {
  const Records rows = preview.records;
  // The lower half is clear of titles, if any part is.
  const std::vector<Column> columns =
      classify_columns(rows.subspan(rows.size() / 2), preview.width);
  const auto first_to_fit = [&](std::size_t from) {
    while (from < rows.size() && !fits_body(rows[from], columns)) {
      ++from;
    }
    return from;
  };
  std::size_t body = first_to_fit(0);
  if (body == rows.size()) {
    return {};
  }
  std::optional<std::size_t> numbering;
  if (numbers_columns(rows[body], rows.subspan(body + 1)) && first_to_fit(body + 1) < rows.size()) {
    numbering = std::exchange(body, first_to_fit(body + 1));
  }
  auto header = best_header(rows.first(body), columns, preview.separator);
  header = header ? header : numbering;
  if (!header && is_numeric_header(rows[body], rows.subspan(body + 1), label)) {
    return {body, body + 1};
  }
  const Records between = rows.first(body).subspan(header ? *std::max(header, numbering) + 1 : 0);
  const auto damaged = std::ranges::find_if(between, [&](const Record& row) {
    return is_damaged_data(row) || has_other_separator(row, preview.width);
  });
  return {header, body - static_cast<std::size_t>(between.end() - damaged)};
}

}  // namespace

Layout find_layout(const Preview& preview, const std::string& file, const std::string& label) {
  const Records rows = preview.records;
  if (rows.empty()) {
    throw InputError({file}, "the file holds no data");
  }
  const Boundaries boundaries = find_boundaries(preview, label);
  const Records body = rows.subspan(boundaries.body);

  Layout layout;
  layout.separator = preview.separator;
  layout.first_data_line = body.front().line;
  for (std::size_t index = 0; index < boundaries.body; ++index) {
    if (index == boundaries.header) {
      layout.header = rows[index];
    } else if (!rows[index].is_comment) {
      layout.title_lines.push_back(rows[index].line);
      if (boundaries.header && index == *boundaries.header + 1) {
        layout.subheader = rows[index];
      }
    }
  }
  const std::size_t body_width = preview.width > 0 ? preview.width : body.back().extent();
  layout.columns.all = classify_columns(body, std::max(body_width, layout.header.extent()));
  layout.columns.where = {file, boundaries.header ? layout.header.line : layout.first_data_line};
  name_columns(layout.columns.all, layout.header);
  layout.decimal_mark = find_decimal_mark(body, layout.columns.all, preview.separator);
  return layout;
}

}  // namespace hdsim
