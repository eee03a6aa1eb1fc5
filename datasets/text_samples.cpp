#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "datasets/sample_readers.hpp"
#include "formats/text/strings.hpp"
#include "formats/text/text_table.hpp"

namespace hdsim::datasets {
namespace {

/// The number in a cell that names something.
std::optional<double> exact_number(const TextTable& table, std::string_view cell) {
  // Beyond this, different whole numbers round to one double.
  constexpr double largest_exact = 0x1p53;
  const auto number = parse_number(cell, table.layout().decimal_mark);
  return number && std::abs(*number) < largest_exact ? number : std::nullopt;
}

void add_label(LabelList& labels, const TextTable& table, std::size_t column, std::size_t width) {
  if (width > 1) {
    std::vector<double> cells;
    while (cells.size() < width) {
      cells.push_back(table.number(column + cells.size(), ""));
    }
    labels.add_one_hot(cells, table.where());
    return;
  }
  const std::string_view cell = table.text(column);
  if (const auto number = exact_number(table, cell)) {
    labels.add(*number, table.where());
    return;
  }
  // Among words, `NA` and `none` may be classes.
  const bool among_numbers = table.columns().all[column].kind == ColumnKind::Numbers;
  if (cell.empty() || cell == "?" || (among_numbers && is_missing(cell))) {
    throw InputError(table.where(),
                     fmt::format("the label is missing from {}; fill it in or delete the row",
                                 table.columns().title(column)));
  }
  labels.add(cell, table.where());
}

void add_group(GroupList& groups, const TextTable& table, std::size_t column) {
  const std::string_view cell = table.text(column);
  if (cell.empty()) {
    throw InputError(table.where(),
                     fmt::format("the group is missing from {}; fill it in or delete the row",
                                 table.columns().title(column)));
  }
  if (const auto number = exact_number(table, cell)) {
    groups.add(*number);
  } else {
    groups.add(cell);
  }
}

std::string describe_layout(const Layout& layout) {
  return fmt::format(
      "text separated by {}, with decimal {} and {}", separator_name(layout.separator),
      layout.decimal_mark == DecimalMark::Comma ? "commas" : "points",
      layout.header.line == 0 ? "no header"
                              : fmt::format("a header on line {}", layout.header.line));
}

std::vector<std::string> doubts(const TextTable& table, const RawSamples& samples) {
  constexpr std::size_t most_shown = 5;
  const Columns& columns = table.columns();
  std::vector<std::string> warnings;
  const auto warn = [&](const std::string& doubt) {
    warnings.push_back(columns.where.file + ": " + doubt);
  };
  if (const std::vector<std::size_t>& lines = table.skipped_lines(); !lines.empty()) {
    const std::size_t shown = std::min(lines.size(), most_shown);
    warn(fmt::format("skipped line{} {}{} as not data", lines.size() > 1 ? "s" : "",
                     fmt::join(lines.data(), lines.data() + shown, ", "),
                     shown < lines.size() ? ", ..." : ""));
  }
  for (const std::size_t column : samples.roles.presumed_empty) {
    if (!columns.all[column].name.empty()) {
      warn(columns.title(column) + " is empty, and left out");
    }
  }
  return warnings;
}

bool begins_one_hot(TextTable& table, const std::vector<std::size_t>& filled) {
  constexpr std::size_t convincing_rows = 8;
  for (std::size_t row = 0; row < convincing_rows && table.next_row(); ++row) {
    const auto value = [&](std::size_t at) { return parse_value(table.text(at), {}).value_or(-1); };
    if (std::ranges::count(filled, 1.0, value) != 1 ||
        std::ranges::count(filled, 0.0, value) + 1 != std::ssize(filled)) {
      return false;
    }
  }
  return true;
}

}  // namespace

RawSamples samples_from_text(const InputFile& file, const std::string& label,
                             const RoleChooser& choose) {
  TextTable table(file, label);
  RawSamples samples;
  samples.format = describe_layout(table.layout());
  samples.columns = table.columns();
  samples.roles = choose(samples.columns);
  const ColumnRoles& roles = samples.roles;
  if (roles.label) {
    samples.labels = LabelList(samples.columns.title(*roles.label));
    table.expect_labels_in(*roles.label);
  }

  std::vector<double> values(roles.features.size());
  while (table.next_row()) {
    for (std::size_t feature = 0; feature < values.size(); ++feature) {
      const std::size_t column = roles.features[feature];
      values[feature] = table.number(column, samples.columns.all[column].kind == ColumnKind::Text
                                                 ? ", or name the column in dataset.label if it "
                                                   "holds the labels, else in dataset.ignore"
                                                 : ", or list the column in dataset.ignore");
    }
    for (const std::size_t column : roles.presumed_empty) {
      if (!table.text(column).empty()) {
        throw InputError(
            table.where(),
            fmt::format("{} holds {} here, but has missing values above; fill them in, or "
                        "list the column in dataset.ignore",
                        samples.columns.title(column), in_quotes(table.text(column))));
      }
    }
    samples.rows.append(values);
    if (roles.label) {
      add_label(samples.labels, table, *roles.label, roles.label_width);
    }
    if (roles.group) {
      add_group(samples.groups, table, *roles.group);
    }
  }
  if (samples.rows.size() == 0) {
    throw InputError({file.name}, "the file holds no samples");
  }
  samples.warnings = doubts(table, samples);
  return samples;
}

LabelList labels_from_text(const InputFile& file, const std::string& label, std::size_t expected) {
  TextTable top(file, label, Content::Labels);
  const std::vector<std::size_t> filled = top.columns().with_data();
  if (filled.empty()) {
    throw InputError(top.columns().where, "the file holds no labels");
  }
  const bool is_named = !label.empty() && filled.size() > 1;
  const std::size_t width = !is_named && begins_one_hot(top, filled) ? filled.size() : 1;
  const std::size_t column = is_named ? top.columns().find(label) : filled[filled.size() - width];
  const auto read = [&](bool skips_header) {
    TextTable table(file, label, Content::Labels);
    LabelList labels(table.columns().title(column));
    if (skips_header) {
      table.next_row();
    }
    while (table.next_row()) {
      add_label(labels, table, column, width);
    }
    return labels;
  };
  LabelList labels = read(false);
  if (labels.size() == expected + 1) {
    LabelList below_header = read(true);
    // pandas heads an unnamed column with 0.
    if (below_header.class_count() < labels.class_count() || labels.text(0) == "0") {
      return below_header;
    }
  }
  return labels;
}

}  // namespace hdsim::datasets
