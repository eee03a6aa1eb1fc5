#include "formats/text/dialects.hpp"

#include <algorithm>
#include <set>
#include <span>

#include <fmt/ranges.h>

#include "core/input_error.hpp"
#include "formats/text/numbers.hpp"
#include "formats/text/strings.hpp"

namespace hdsim {
namespace {

/// ARFF names a column on each `@attribute` line, and `@data` ends them.
void gather_attributes(std::vector<Record>& rows) {
  constexpr std::string_view attribute = "@attribute ";
  std::vector<std::string> names;
  for (auto row = rows.begin(); row != rows.end(); ++row) {
    const std::string line = single_spaced(fmt::to_string(fmt::join(row->cells, " ")));
    if (lower_case(line).starts_with(attribute)) {
      const std::string rest = line.substr(attribute.size());
      names.push_back(rest.find_first_of("'\"") == 0 ? rest.substr(1, rest.find(rest[0], 1) - 1)
                                                     : rest.substr(0, rest.find_first_of(" {")));
    } else if (lower_case(line) == "@data" && !names.empty()) {
      row->cells = std::move(names);
      rows.erase(rows.begin(), row);
      return;
    }
  }
}

/// R's header is a cell short, since it gives the column of row names none.
void name_row_names(std::vector<Record>& rows, std::size_t width) {
  const auto body = std::ranges::find(rows, width, &Record::extent);
  if (width < 3 || body == rows.begin() || body == rows.end()) {
    return;
  }
  std::set<std::string_view> seen;
  const auto has_own_name = [&](const Record& row) {
    return proven_mark(row.cell(0)) == DecimalMark::Unknown && seen.insert(row.cell(0)).second;
  };
  std::vector<std::string>& names = (body - 1)->cells;
  if (names.size() == width - 1 && std::ranges::none_of(names, looks_numeric) &&
      std::ranges::any_of(body->cells, looks_numeric) &&
      std::all_of(body, rows.end(), has_own_name)) {
    names.emplace(names.begin());
  }
}

/// scikit-learn's files begin with the counts of samples and features, and the classes' names.
void retitle_counts(std::vector<Record>& rows, std::size_t width) {
  Record& first = rows.front();
  const double samples = parse_number(first.cell(0), DecimalMark::Point).value_or(0);
  const auto below = static_cast<double>(rows.size() - 1);  // The preview may hold fewer.
  if (first.cell(1) == std::to_string(width - 1) && !looks_numeric(first.cell(2)) &&
      (samples == below || (samples > below && first.extent() != width))) {
    first.cells = {"counts"};
  }
}

}  // namespace

void make_top_plain(Preview& top, const std::string& file) {
  if (top.records.empty()) {
    return;
  }
  const auto is_indexed = [](std::string_view cell) { return cell.find(':') != std::string::npos; };
  if (const Record& last = top.records.back();
      top.separator == blanks && looks_numeric(last.cell(0)) && is_indexed(last.cell(1)) &&
      std::ranges::all_of(std::span(last.cells).subspan(1), is_indexed)) {
    throw InputError({file, last.line}, "this is LIBSVM's sparse format; save it as CSV or .npz");
  }
  gather_attributes(top.records);
  retitle_counts(top.records, top.width);
  name_row_names(top.records, top.width);
}

}  // namespace hdsim
