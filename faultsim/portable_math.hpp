#pragma once

#include <bit>
#include <cstdint>
#include <numbers>

/// Functions made of IEEE 754's basic operations alone. The C library's differ in their last bits
/// from one version and CPU to the next, which would move a flip now and then.
namespace hdsim::faultsim::portable {

/// log((1 + s) / (1 - s)) for |s| up to 0.172, by its series, to a relative error of 4e-14.
[[nodiscard, gnu::always_inline]] inline double log_ratio(double s) {
  const double s2 = s * s;
  const double s4 = s2 * s2;
  const double s8 = s4 * s4;
  const double low = (2.0 + s2 * (2.0 / 3)) + s4 * (2.0 / 5 + s2 * (2.0 / 7));
  const double middle = (2.0 / 9 + s2 * (2.0 / 11)) + s4 * (2.0 / 13 + s2 * (2.0 / 15));
  return s * (low + s8 * middle);
}

/// The natural logarithm of a positive normal number. It has no branch, so loops of it vectorise.
[[nodiscard, gnu::always_inline]] inline double log(double x) {
  constexpr auto one = std::bit_cast<std::uint64_t>(1.0);
  constexpr auto root_half = std::bit_cast<std::uint64_t>(std::numbers::sqrt2 / 2);
  constexpr auto two_to_52 = std::bit_cast<std::uint64_t>(0x1p52);
  // x = mantissa * 2^exponent, with the mantissa within a factor of sqrt(2) of 1.
  const std::uint64_t shifted = std::bit_cast<std::uint64_t>(x) + (one - root_half);
  const double exponent = std::bit_cast<double>((shifted >> 52) | two_to_52) - (0x1p52 + 1023);
  const auto mantissa = std::bit_cast<double>((shifted << 12 >> 12) + root_half);
  return exponent * std::numbers::ln2 + log_ratio((mantissa - 1) / (mantissa + 1));
}

/// log(1 + x) for x above -1, accurate near 0.
[[nodiscard]] double log1p(double x);

/// Saturates at arguments of -700 and 700.
[[nodiscard]] double exp(double x);

/// exp(x) - 1, accurate near 0.
[[nodiscard]] double expm1(double x);

}  // namespace hdsim::faultsim::portable
