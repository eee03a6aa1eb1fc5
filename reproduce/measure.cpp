#include "reproduce/measure.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "faultsim/safe_voltage.hpp"
#include "keys/quantity.hpp"
#include "keys/spelling.hpp"

namespace hdsim::reproduce {
namespace {

using Selection = std::vector<const Observation*>;

bool same_value(const std::string& left, const std::string& right) {
  const std::optional<double> number = parse_quantity(left, "");
  return number ? number == parse_quantity(right, "") : fold(left) == fold(right);
}

Selection at_safe_voltages(const Selection& points, double max_loss, Reading& reading) {
  std::map<Settings, Selection> sweeps;
  for (const Observation* point : points) {
    Settings design = point->settings;
    design.erase("memory.voltage");
    sweeps[design].push_back(point);
  }
  const auto voltage_of = [](const Observation* point) {
    return point->quantities.at("voltage_v");
  };
  Selection lowest;
  for (const auto& [design, sweep] : sweeps) {
    std::vector<faultsim::LossAtVoltage> losses;
    for (const Observation* point : sweep) {
      losses.push_back({voltage_of(point), point->loss});
    }
    if (const std::optional<double> safe_v = lowest_safe_voltage(losses, max_loss).value_v) {
      lowest.push_back(*std::ranges::find(sweep, *safe_v, voltage_of));
    } else {
      reading.obstacle = fmt::format("on {}, no voltage is safe", design.at("dataset"));
    }
  }
  return lowest;
}

Selection points_that_ran(const Filter& filter, const Observations& observations,
                          Reading& reading) {
  Selection points;
  for (const Observation& point : observations) {
    if (!admits(filter, point.settings)) {
      continue;
    }
    const std::string& data = point.settings.at("dataset");
    if (point.lacks_data) {
      reading.absent.insert(data);
    } else if (point.quantities.empty()) {
      reading.obstacle = fmt::format("on {}, a design {}", data, point.shortfall);
    } else {
      points.push_back(&point);
    }
  }
  if (points.empty() && reading.absent.empty() && reading.obstacle.empty()) {
    reading.obstacle = "no point has the settings that it asks for";
  }
  return points;
}

std::optional<double> sum_at(const Observation& point, const std::vector<std::string>& quantities,
                             Reading& reading) {
  double sum = 0;
  for (const std::string& name : quantities) {
    const auto found = point.quantities.find(name);
    if (found == point.quantities.end()) {
      reading.obstacle = fmt::format("on {}, there is no {}{}{}", point.settings.at("dataset"),
                                     name, point.shortfall.empty() ? "" : ": ", point.shortfall);
      return std::nullopt;
    }
    sum += found->second;
  }
  return sum;
}

/// An operand's value on each data set.
std::map<std::string, double> read_operand(const std::vector<std::string>& quantities,
                                           const Filter& filter, std::optional<double> max_loss,
                                           const Observations& observations, Reading& reading) {
  const Selection ran = points_that_ran(filter, observations, reading);
  std::map<std::string, double> means;
  std::map<std::string, double> counts;
  for (const Observation* point : max_loss ? at_safe_voltages(ran, *max_loss, reading) : ran) {
    if (const std::optional<double> sum = sum_at(*point, quantities, reading)) {
      means[point->settings.at("dataset")] += *sum;
      ++counts[point->settings.at("dataset")];
    }
  }
  for (auto& [data, mean] : means) {
    mean /= counts.at(data);
  }
  return means;
}

void compare_operands(const Measure& measure, const Observations& observations, Reading& reading) {
  const Comparison& comparison = measure.comparison.value();
  const std::map<std::string, double> others =
      read_operand(comparison.quantities, amended(measure.where, comparison.changes),
                   measure.max_loss, observations, reading);
  for (const auto& [data, first] : std::exchange(reading.by_data_set, {})) {
    const auto other = others.find(data);
    if (other == others.end()) {
      if (reading.obstacle.empty() && !reading.absent.contains(data)) {
        reading.obstacle = fmt::format("on {}, there is nothing to compare with", data);
      }
    } else if (comparison.kind == Comparison::Kind::Difference) {
      reading.by_data_set[data] = first - other->second;
    } else if (other->second == 0) {
      reading.obstacle = fmt::format("on {}, the divisor is zero", data);
    } else {
      reading.by_data_set[data] = first / other->second;
    }
  }
}

}  // namespace

bool admits(const Filter& filter, const Settings& settings) {
  return std::ranges::all_of(filter, [&](const auto& condition) {
    const auto setting = settings.find(condition.first);
    return setting != settings.end() &&
           std::ranges::any_of(condition.second, [&](const std::string& value) {
             return same_value(value, setting->second);
           });
  });
}

Filter amended(const Filter& filter, Filter changes) {
  changes.insert(filter.begin(), filter.end());
  return changes;
}

bool Measure::reads(const Settings& settings) const {
  return admits(where, settings) ||
         (comparison && admits(amended(where, comparison->changes), settings));
}

Reading take_reading(const Measure& measure, const Observations& observations) {
  Reading reading;
  reading.by_data_set =
      read_operand(measure.quantities, measure.where, measure.max_loss, observations, reading);
  if (measure.comparison) {
    compare_operands(measure, observations, reading);
  }
  double sum = 0;
  for (const auto& [data, value] : reading.by_data_set) {
    sum += value;
  }
  if (!reading.by_data_set.empty()) {
    reading.value = sum / static_cast<double>(reading.by_data_set.size());
  }
  return reading;
}

}  // namespace hdsim::reproduce
