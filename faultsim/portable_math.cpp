#include "faultsim/portable_math.hpp"

#include <algorithm>
#include <cmath>

namespace hdsim::faultsim::portable {
namespace {

constexpr double series_reach = 0.35;

/// exp(x) - 1 for |x| up to `series_reach`.
double expm1_series(double x) {
  double sum = 0;
  for (int term = 15; term >= 1; --term) {
    sum = (1 + sum) * x / term;
  }
  return sum;
}

}  // namespace

double log1p(double x) { return std::abs(x) < 0.25 ? log_ratio(x / (2 + x)) : log(1 + x); }

double exp(double x) {
  const double bounded = std::clamp(x, -700.0, 700.0);
  const double doublings = std::round(bounded * std::numbers::log2e);
  return std::ldexp(1 + expm1_series(bounded - doublings * std::numbers::ln2),
                    static_cast<int>(doublings));
}

double expm1(double x) { return std::abs(x) < series_reach ? expm1_series(x) : exp(x) - 1; }

}  // namespace hdsim::faultsim::portable
