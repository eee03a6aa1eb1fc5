#include "datasets/leaks.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include <fmt/format.h>

#include "formats/text/numbers.hpp"
#include "formats/text/strings.hpp"

namespace hdsim::datasets {
namespace {

constexpr std::size_t convincing_rows = 8;

/// A feature's values at the top of the file.
std::vector<double> top_of_column(const FeatureRows& rows, std::size_t feature) {
  std::vector<double> values(std::min<std::size_t>(rows.size(), 20'000));
  for (std::size_t row = 0; row < values.size(); ++row) {
    values[row] = rows.at(row, feature);
  }
  return values;
}

/// A counter or a clock keeps its direction, but for a new start now and then. A short cycle, such
/// as the hour of the day, tells nothing of a row's place.
bool keeps_direction(const std::vector<double>& values) {
  const auto steps = [&](auto moves) {
    return std::inner_product(values.begin() + 1, values.end(), values.begin(), 0UL, std::plus(),
                              moves);
  };
  const auto [fewer, more] = std::minmax({steps(std::less()), steps(std::greater())});
  return more >= convincing_rows * (fewer + 1) &&
         (fewer == 0 || std::set(values.begin(), values.end()).size() > 3 * convincing_rows);
}

/// Whole numbers that never repeat, in a range so narrow that measurements would ten times over.
bool is_shuffled_count(const std::vector<double>& values) {
  std::set<double> seen;
  const auto is_new = [&](double x) { return x == std::floor(x) && seen.insert(x).second; };
  return std::ranges::all_of(values, is_new) &&
         20 * (*seen.rbegin() - *seen.begin() + 1) <= std::pow(seen.size(), 2);
}

/// Refuses a label of 0 and 1 that, with the features on one side, has a single 1 in every row.
void refuse_one_hot(const RawSamples& samples, const std::set<std::size_t>& kept, int side) {
  const std::vector<std::size_t>& features = samples.roles.features;
  std::vector<double> ones;
  for (std::size_t row = 0; row < samples.labels.size(); ++row) {
    ones.push_back(parse_value(samples.labels.text(row), {}).value_or(-1));
  }
  const std::size_t label = *samples.roles.label;
  auto at = std::ranges::lower_bound(features, label) - features.begin() - (side < 0 ? 1 : 0);
  for (; at >= 0 && at < std::ssize(features); at += side) {
    const auto feature = static_cast<std::size_t>(at);
    for (std::size_t row = 0; row < ones.size(); ++row) {
      const double value = samples.rows.at(row, feature);
      ones[row] += value;
      if (kept.contains(features[feature]) || value * (1 - value) != 0 ||
          ones[row] * (1 - ones[row]) != 0) {
        return;
      }
    }
    if (std::ranges::count(ones, 0.0) == 0) {
      const auto [first, last] = std::minmax(label, features[feature]);
      throw InputError(samples.columns.where,
                       fmt::format("{} to {} are one-hot; set dataset.label to {}..{} if they are "
                                   "the labels, or else to the column that is",
                                   samples.columns.title(first), samples.columns.title(last),
                                   first + 1, last + 1));
    }
  }
}

}  // namespace

std::vector<std::size_t> find_leaks(const RawSamples& samples,
                                    const std::vector<std::string>& keep) {
  std::set<std::size_t> kept;
  for (const std::string& name : keep) {
    kept.insert(samples.columns.find(name));
  }
  if (!samples.columns.may_hold_labels || samples.rows.size() < convincing_rows) {
    return {};
  }
  if (samples.roles.label && samples.roles.label_width == 1 && samples.labels.class_count() == 2) {
    refuse_one_hot(samples, kept, -1);
    refuse_one_hot(samples, kept, 1);
  }
  std::vector<std::size_t> counters;
  for (std::size_t feature = 0; feature < samples.roles.features.size(); ++feature) {
    const std::size_t column = samples.roles.features[feature];
    if (kept.contains(column)) {
      continue;
    }
    const std::vector<double> values = top_of_column(samples.rows, feature);
    const auto skips = [](double above, double value) { return value != above + 1; };
    if (std::ranges::adjacent_find(values, skips) == values.end()) {
      counters.push_back(column);
    } else if (keeps_direction(values) || is_shuffled_count(values) ||
               name_key(samples.columns.all[column].name) == "timestamp") {
      throw InputError(samples.columns.where,
                       samples.columns.title(column) +
                           " looks like a counter or a clock, which would leak the labels; list it "
                           "in dataset.ignore or, if it is a measurement, in dataset.keep");
    }
  }
  return counters;
}

}  // namespace hdsim::datasets
