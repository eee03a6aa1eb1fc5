#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "reproduce/observation.hpp"

namespace hdsim::reproduce {

/// For each setting that matters, the values that it may have.
using Filter = std::map<std::string, std::vector<std::string>>;

[[nodiscard]] bool admits(const Filter& filter, const Settings& settings);

/// `filter`, with `changes` in place of what it says of the same settings.
[[nodiscard]] Filter amended(const Filter& filter, Filter changes);

/// The second operand of a measure. It is read from the same points but for `changes`.
struct Comparison {
  enum class Kind { Ratio, Difference };

  Kind kind = Kind::Ratio;
  std::vector<std::string> quantities;
  Filter changes;
};

/// How a number follows from observations. On each data set, an operand is the sum of its
/// quantities, averaged over its points. The number is the mean of the data sets' results.
struct Measure {
  std::vector<std::string> quantities;
  Filter where;
  /// With a value, only the lowest voltage that is safe by this loss counts of each voltage sweep.
  std::optional<double> max_loss;
  std::optional<Comparison> comparison;

  [[nodiscard]] bool reads(const Settings& settings) const;
};

struct Reading {
  std::optional<double> value;  ///< Over the data sets that gave one.
  std::map<std::string, double> by_data_set;
  std::set<std::string> absent;  ///< The data sets that it needs and that are not installed.
  std::string obstacle;          ///< Why it could not be taken on some data set that is.

  [[nodiscard]] bool complete() const { return value && absent.empty() && obstacle.empty(); }
};

[[nodiscard]] Reading take_reading(const Measure& measure, const Observations& observations);

}  // namespace hdsim::reproduce
