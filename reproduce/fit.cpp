#include "reproduce/fit.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace hdsim::reproduce {
namespace {

using Vector = std::vector<double>;
using Ranges = std::vector<std::array<double, 2>>;

double dot_product(const Vector& left, const Vector& right) {
  return std::inner_product(left.begin(), left.end(), right.begin(), 0.0);
}

double whole_within(double value, const std::array<double, 2>& range) {
  return std::clamp(std::round(value), range[0], range[1]);
}

/// For each unknown, the slopes of the residuals in its logarithm.
std::vector<Vector> slopes_at(const Vector& values, const Vector& errors, const Ranges& ranges,
                              const Residuals& residuals) {
  std::vector<Vector> slopes(values.size(), Vector(errors.size()));
  for (std::size_t unknown = 0; unknown < values.size(); ++unknown) {
    const double value = values[unknown];
    // Whole cycles make stairs of the residuals, so a probe may have to reach far to see a slope.
    for (const double nearby : {std::ceil(value * 1.2), value / 1.2, value * 2, value / 2}) {
      Vector moved = values;
      moved[unknown] = whole_within(nearby, ranges[unknown]);
      if (const std::optional<Vector> there = residuals(moved); there && *there != errors) {
        for (std::size_t index = 0; index < errors.size(); ++index) {
          slopes[unknown][index] =
              ((*there)[index] - errors[index]) / std::log(moved[unknown] / value);
        }
        break;
      }
    }
  }
  return slopes;
}

/// Solves the damped normal equations. They are positive definite, so Gauss-Seidel converges.
Vector damped_step(const std::vector<Vector>& slopes, Vector errors, double damping) {
  constexpr int sweeps = 1000;
  Vector step(slopes.size());
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    for (std::size_t unknown = 0; unknown < slopes.size(); ++unknown) {
      const Vector& slope = slopes[unknown];
      const double change = -(dot_product(slope, errors) + damping * step[unknown]) /
                            (dot_product(slope, slope) + damping);
      step[unknown] += change;
      for (std::size_t index = 0; index < errors.size(); ++index) {
        errors[index] += change * slope[index];
      }
    }
  }
  return step;
}

/// Takes the boldest step that lessens the errors, if any does.
bool improve(Vector& values, Vector& errors, const Ranges& ranges, const Residuals& residuals) {
  const std::vector<Vector> slopes = slopes_at(values, errors, ranges, residuals);
  for (const double damping : {1e-3, 1e-2, 1e-1, 1.0, 10.0}) {
    Vector moved = damped_step(slopes, errors, damping);
    for (std::size_t unknown = 0; unknown < moved.size(); ++unknown) {
      moved[unknown] = whole_within(values[unknown] * std::exp(moved[unknown]), ranges[unknown]);
    }
    const std::optional<Vector> there = residuals(moved);
    if (there && dot_product(*there, *there) < dot_product(errors, errors)) {
      values = moved;
      errors = *there;
      return true;
    }
  }
  return false;
}

}  // namespace

std::optional<Vector> fit_whole_numbers(const Ranges& ranges, const Residuals& residuals) {
  Vector values;
  for (const std::array<double, 2>& range : ranges) {
    values.push_back(whole_within(std::sqrt(range[0] * range[1]), range));
  }
  std::optional<Vector> errors = residuals(values);
  if (!errors) {
    return std::nullopt;
  }
  // Every step lessens the errors, and there are only so many whole numbers to try.
  while (improve(values, *errors, ranges, residuals)) {
  }
  return values;
}

}  // namespace hdsim::reproduce
