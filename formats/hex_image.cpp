#include "formats/hex_image.hpp"

#include <algorithm>
#include <ostream>
#include <string>

#include "os/files.hpp"

namespace hdsim {

void write_hex_rows(const std::filesystem::path& file, std::size_t bits, std::size_t count,
                    const std::function<unsigned(std::size_t row, std::size_t first)>& bits_at) {
  write_file(file, [&](std::ostream& stream) {
    std::string line;
    for (std::size_t row = 0; row < count; ++row) {
      line.clear();
      for (std::size_t digit = ceil_div(bits, 4); digit-- > 0;) {
        const unsigned mask = (1U << std::min<std::size_t>(bits - 4 * digit, 4)) - 1;
        line += "0123456789abcdef"[bits_at(row, 4 * digit) & mask];
      }
      stream << line << '\n';
    }
  });
}

}  // namespace hdsim
