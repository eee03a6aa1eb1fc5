#include "study/results/markup.hpp"

namespace hdsim::study {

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

}  // namespace hdsim::study
