#include "reproduce/fit.hpp"

#include <cmath>

#include <doctest/doctest.h>

namespace hdsim::reproduce {
namespace {

using Numbers = std::vector<double>;

/// They vanish at 300 and 20.
std::optional<Numbers> product_and_quotient(const Numbers& at) {
  return Numbers{std::log(at[0] * at[1] / 6000), std::log(at[0] / at[1] / 15)};
}

TEST_CASE("a fit finds coupled unknowns") {
  CHECK(fit_whole_numbers({{1, 1000}, {1, 10000}}, product_and_quotient) == Numbers{300, 20});
}

TEST_CASE("a fit stays within its ranges") {
  CHECK(fit_whole_numbers({{1, 200}, {1, 100}}, product_and_quotient) == Numbers{200, 20});
}

TEST_CASE("a fit keeps to the values that are allowed") {
  const auto up_to = [](double most) {
    return fit_whole_numbers({{1, 1000}, {1, 100}}, [most](const Numbers& at) {
      return at[0] <= most ? product_and_quotient(at) : std::nullopt;
    });
  };
  const double reached = up_to(150).value().front();
  CHECK(reached <= 150);
  CHECK(reached > 120);
  CHECK_FALSE(up_to(10));
}

}  // namespace
}  // namespace hdsim::reproduce
