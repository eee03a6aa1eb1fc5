#include "study/results/si_prefix.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

namespace hdsim::study {

std::string with_si_prefix(double value, std::string_view unit) {
  constexpr std::array prefixes{"f", "p", "n", "u", "m", "", "k", "M", "G", "T"};
  constexpr double unprefixed = 5;
  // The factor moves a value that rounds up to 1000 on to the next prefix.
  const double thousands = value == 0 ? 0 : std::floor(std::log10(std::abs(value) * 1.0005) / 3);
  const double index = std::clamp(thousands + unprefixed, 0.0, prefixes.size() - 1.0);
  return fmt::format("{:.3g} {}{}", value / std::pow(1000, index - unprefixed),
                     prefixes.at(static_cast<std::size_t>(index)), unit);
}

}  // namespace hdsim::study
