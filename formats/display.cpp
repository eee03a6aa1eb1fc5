#include "formats/display.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

namespace hdsim {

std::string escape_markup(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    if (std::string_view("&<>\"'").find(letter) != std::string_view::npos) {
      escaped += "&#" + std::to_string(int{letter}) + ";";
    } else {
      // XML has no way to write the other control characters.
      escaped += static_cast<unsigned char>(letter) < ' ' && letter != '\n' ? ' ' : letter;
    }
  }
  return escaped;
}

std::string with_si_prefix(double value, std::string_view unit) {
  constexpr std::array prefixes{"f", "p", "n", "u", "m", "", "k", "M", "G", "T"};
  constexpr double unprefixed = 5;
  // The factor moves a value that rounds up to 1000 on to the next prefix.
  const double thousands = value == 0 ? 0 : std::floor(std::log10(std::abs(value) * 1.0005) / 3);
  const double index = std::clamp(thousands + unprefixed, 0.0, prefixes.size() - 1.0);
  return fmt::format("{:.3g} {}{}", value / std::pow(1000, index - unprefixed),
                     prefixes.at(static_cast<std::size_t>(index)), unit);
}

}  // namespace hdsim
