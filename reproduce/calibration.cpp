#include "reproduce/calibration.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reproduce/fit.hpp"
#include "reproduce/variants.hpp"

namespace hdsim::reproduce {
namespace {

std::vector<std::array<double, 2>> ranges_to_fit(const Paper& paper, const Variants& variants) {
  const std::vector<study::Constant> constants = variants.ranged_constants();
  std::vector<std::array<double, 2>> ranges;
  for (const std::string& key : paper.fitted_keys) {
    const auto constant = std::ranges::find(constants, key, &study::Constant::key);
    if (constant == constants.end()) {
      throw InputError({}, fmt::format("{} cannot be fitted: it is overridden, has no effect, or "
                                       "has no range in its preset",
                                       key));
    }
    ranges.push_back(constant->provenance.range.value());
  }
  return ranges;
}

std::vector<std::string> as_overrides(const Paper& paper, const std::vector<double>& values) {
  std::vector<std::string> overrides;
  for (std::size_t index = 0; index < values.size(); ++index) {
    overrides.push_back(fmt::format("{}={}", paper.fitted_keys[index], values[index]));
  }
  return overrides;
}

}  // namespace

std::vector<std::string> calibrate(const Paper& paper, const Evidence& evidence, std::size_t jobs,
                                   Observer& observer) {
  if (!evidence.absent_data.empty()) {
    throw InputError(
        {}, "calibration needs every data set, and " + evidence.absent_data.begin()->second);
  }
  std::vector<Claim> targets;
  std::ranges::copy_if(paper.claims, std::back_inserter(targets),
                       [](const Claim& claim) { return claim.role == Role::Calibrated; });
  Variants variants(evidence, targets, paper.boundary, jobs);

  std::string obstacle;
  const auto log_errors = [&](const std::vector<double>& values) {
    observer.note(fmt::format("Trying {}", fmt::join(values, ", ")));
    const std::vector<Reading> readings = variants.read(as_overrides(paper, values));
    std::optional<std::vector<double>> errors(std::in_place);
    for (std::size_t index = 0; errors && index < targets.size(); ++index) {
      if (readings[index].complete()) {
        errors->push_back(std::log(readings[index].value.value() / targets[index].paper));
      } else {
        obstacle = readings[index].obstacle;
        errors.reset();
      }
    }
    return errors;
  };
  const auto values = fit_whole_numbers(ranges_to_fit(paper, variants), log_errors);
  if (!values) {
    throw InputError({}, "calibration cannot start from the middle of the ranges: " + obstacle);
  }
  return as_overrides(paper, *values);
}

}  // namespace hdsim::reproduce
