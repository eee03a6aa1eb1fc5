#include <algorithm>

#include <fmt/format.h>

#include "datasets/sample_readers.hpp"
#include "formats/limits.hpp"
#include "formats/text/numbers.hpp"
#include "formats/text/strings.hpp"

namespace hdsim::datasets {

RawSamples samples_from_array(const Array& array, const RoleChooser& choose) {
  if (array.columns() > max_features + 1) {
    throw InputError({array.name()},
                     fmt::format("an array of shape {} is beyond the limit of {} features",
                                 array.shape_text(), max_features));
  }
  RawSamples samples;
  samples.format = "array of shape " + array.shape_text();
  const Location where{array.name()};
  samples.columns = {where, std::vector<Column>(array.columns()), array.shape().size() == 2};
  samples.roles = choose(samples.columns);
  const ColumnRoles& roles = samples.roles;
  if (roles.label) {
    samples.labels = LabelList(samples.columns.title(*roles.label));
  }

  if (array.shape().size() == 3 && roles.features.size() == array.columns()) {
    samples.image_columns = array.shape().back();
  }

  std::vector<double> stored(array.columns());
  std::vector<double> features(roles.features.size());
  for (std::size_t row = 0; row < array.rows(); ++row) {
    array.read_row(row, stored);
    std::ranges::transform(roles.features, features.begin(),
                           [&](std::size_t column) { return stored[column]; });
    samples.rows.append(features);
    if (roles.label_width > 1) {
      samples.labels.add_one_hot(std::span(stored).subspan(*roles.label, roles.label_width), where);
    } else if (roles.label) {
      samples.labels.add(stored[*roles.label], samples.columns.where);
    }
    if (roles.group) {
      samples.groups.add(stored[*roles.group]);
    }
  }
  return samples;
}

LabelList labels_from_array(const Array& array) {
  const Location where{array.name()};
  if (array.columns() > (array.holds_text() ? 1 : array.rows() == 1 ? max_samples : max_classes)) {
    throw InputError(
        where, fmt::format("an array of shape {} is not a list of labels", array.shape_text()));
  }
  LabelList labels("the array");
  std::vector<double> values(array.columns());
  for (std::size_t row = 0; row < array.rows(); ++row) {
    if (array.holds_text()) {
      const std::string text(trim(array.text(row)));
      if (const auto number = parse_number(text, DecimalMark::Unknown)) {
        labels.add(*number, where);
      } else {
        labels.add(text, where);
      }
      continue;
    }
    array.read_row(row, values);
    if (array.rows() > 1 && array.columns() > 1) {
      labels.add_one_hot(values, where);
      continue;
    }
    for (const double value : values) {
      labels.add(value, where);
    }
  }
  return labels;
}

}  // namespace hdsim::datasets
