#include "formats/display.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>
#include <utf8proc.h>

namespace hdsim {

std::string escape_markup(std::string_view text) {
  std::string escaped;
  while (!text.empty()) {
    const char letter = text.front();
    utf8proc_int32_t code = 0;
    const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                         std::ssize(text), &code);
    const std::string_view character =
        text.substr(0, length > 0 ? static_cast<std::size_t>(length) : 1);
    text.remove_prefix(character.size());
    if (length < 0 || code == 0xFFFE || code == 0xFFFF) {  // A file's name need not be UTF-8.
      escaped += "\uFFFD";
    } else if (std::string_view("&<>\"'").find(letter) != std::string_view::npos) {
      escaped += "&#" + std::to_string(int{letter}) + ";";
    } else {
      // XML has no way to write the other control characters.
      escaped += code < ' ' && letter != '\n' ? " " : character;
    }
  }
  return escaped;
}

std::string with_si_prefix(double value, std::string_view unit, int digits) {
  if (unit == "m²") {
    return fmt::format("{:.{}g} mm2", value * 1e6, digits);
  }
  constexpr std::array prefixes{"f", "p", "n", "u", "m", "", "k", "M", "G", "T"};
  constexpr double unprefixed = 5;
  // The factor moves a value that rounds up to 1000 on to the next prefix.
  const double thousands = value == 0 ? 0 : std::floor(std::log10(std::abs(value) * 1.0005) / 3);
  const double index = std::clamp(thousands + unprefixed, 0.0, prefixes.size() - 1.0);
  return fmt::format("{:.{}g} {}{}", value / std::pow(1000, index - unprefixed), digits,
                     prefixes.at(static_cast<std::size_t>(index)), unit);
}

}  // namespace hdsim
