#include "faultsim/error_curve.hpp"

#include <stdexcept>
#include <tuple>

#include <doctest/doctest.h>

namespace hdsim::faultsim {
namespace {

doctest::Approx rate_near(double rate) { return doctest::Approx(rate).epsilon(0.01).scale(0); }

TEST_CASE("a formula gives its rates, up to one half") {
  ErrorCurve curve;
  curve.scale = 2e8;
  curve.slope_per_v = 61.69;
  curve.valid_from_v = 0.42;
  CHECK(curve.ber(0.8) == rate_near(7.4e-14));
  CHECK(curve.ber(0.5) == rate_near(8.04e-6));
  CHECK(curve.ber(0.2) == 0.5);
  CHECK(curve.extrapolates(0.41));
  CHECK_FALSE(curve.extrapolates(0.42 - 1e-15));
  CHECK_FALSE(curve.crashes(0.1));
}

TEST_CASE("a table is interpolated and continued in the logarithm") {
  ErrorCurve curve;
  curve.points = {{0.6, 1e-6}, {0.4, 1e-3}, {0.5, 1e-4}};
  CHECK(curve.ber(0.5 + 1e-15) == 1e-4);
  CHECK(curve.ber(0.55) == rate_near(1e-5));
  CHECK(curve.ber(0.7) == rate_near(1e-8));
  CHECK(curve.ber(0.3) == rate_near(1e-2));
  CHECK(curve.ber(0.1) == 0.5);
  CHECK(curve.extrapolates(0.61));
  CHECK(curve.extrapolates(0.39));
  CHECK_FALSE(curve.extrapolates(0.6));
}

TEST_CASE("a table may end without faults, and at a crash") {
  ErrorCurve curve;
  curve.points = {{0.53, 1e-4}, {0.59, 2e-7}, {0.6, 0}};
  curve.crash_v = 0.53;
  CHECK(curve.ber(0.595) == rate_near(1e-7));
  CHECK(curve.ber(0.6 - 1e-15) == 0);
  CHECK(curve.ber(1) == 0);
  CHECK_FALSE(curve.extrapolates(1));
  CHECK_FALSE(curve.crashes(0.53 - 1e-15));
  CHECK(curve.crashes(0.529));
}

TEST_CASE("a table needs two distinct voltages") {
  ErrorCurve curve;
  curve.points = {{0.5, 1e-4}};
  CHECK_THROWS_AS(std::ignore = curve.ber(0.5), std::invalid_argument);
  curve.points.push_back({0.5, 1e-3});
  CHECK_THROWS_AS(std::ignore = curve.ber(0.5), std::invalid_argument);
}

}  // namespace
}  // namespace hdsim::faultsim
