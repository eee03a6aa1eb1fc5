#include "datasets/leaks.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "formats/text/numbers.hpp"
#include "formats/text/strings.hpp"

namespace hdsim::datasets {
namespace {

constexpr std::size_t convincing_rows = 8;

/// How a feature moves from each row to the next.
struct Trend {
  std::size_t rises = 0;
  std::size_t falls = 0;
  std::size_t rises_by_one = 0;
};

std::vector<Trend> trends_of(const FeatureRows& rows, std::size_t features) {
  std::vector<Trend> trends(features);
  std::vector<double> above(features, NAN);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    rows.visit(row, [&](auto values) {
      for (std::size_t at = 0; at < features; ++at) {
        const double step = values[at] - above[at];
        above[at] = values[at];
        trends[at].rises += step > 0 ? 1 : 0;
        trends[at].falls += step < 0 ? 1 : 0;
        trends[at].rises_by_one += step == 1 ? 1 : 0;
      }
    });
  }
  return trends;
}

/// Whole numbers that never repeat, in a range so narrow that measurements would ten times over.
bool is_shuffled_count(const FeatureRows& rows, std::size_t feature) {
  std::set<double> seen;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const double value = rows.at(row, feature);
    if (value != std::floor(value) || !seen.insert(value).second) {
      return false;
    }
  }
  return 20 * (*seen.rbegin() - *seen.begin() + 1) <= std::pow(rows.size(), 2);
}

/// Why a feature may be a counter or a clock; null if nothing suggests that.
const char* sign_of_counting(const RawSamples& samples, std::size_t feature, Trend trend) {
  constexpr std::array names{"id", "index", "timestamp", "unnamed0", "unnamed01"};
  // It may start again now and then, as with each recording.
  const auto [fewer, more] = std::minmax(trend.rises, trend.falls);
  if (more >= convincing_rows * (fewer + 1)) {
    return trend.rises > trend.falls ? "rises from row to row" : "falls from row to row";
  }
  if (is_shuffled_count(samples.rows, feature)) {
    return "gives each row a number of its own";
  }
  const std::string name = name_key(samples.columns.all[samples.roles.features[feature]].name);
  return std::ranges::find(names, name) != names.end() ? "has the name of an index" : nullptr;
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
  const std::vector<Trend> trends = trends_of(samples.rows, samples.roles.features.size());
  std::vector<std::size_t> counters;
  for (std::size_t feature = 0; feature < trends.size(); ++feature) {
    const std::size_t column = samples.roles.features[feature];
    if (kept.contains(column)) {
      continue;
    }
    if (trends[feature].rises_by_one == samples.rows.size() - 1) {
      counters.push_back(column);
    } else if (const char* sign = sign_of_counting(samples, feature, trends[feature])) {
      throw InputError(samples.columns.where,
                       fmt::format("{} {}, like a counter or a clock, which would leak the labels; "
                                   "list it in dataset.ignore or, if it is a measurement, in "
                                   "dataset.keep",
                                   samples.columns.title(column), sign));
    }
  }
  return counters;
}

}  // namespace hdsim::datasets
