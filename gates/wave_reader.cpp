#include "gates/wave_reader.hpp"

#include <array>
#include <cstdio>

namespace hdsim::gates {

void WaveReader::read(std::string_view text) {
  for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    read_line(line_ += text.substr(0, end));
    line_.clear();
    text.remove_prefix(end + 1);
  }
  line_ += text;
}

void WaveReader::read_line(const std::string& line) {
  if (line.starts_with('#')) {
    meter_.settle();
  } else if (line.starts_with('0') || line.starts_with('1')) {
    if (const auto found = nets_.find(line.substr(1)); found != nets_.end()) {
      meter_.set(found->second, line.front() == '1');
    }
  } else if (line.starts_with('$')) {
    std::array<char, 16> code{};
    if (Net net = 0; std::sscanf(line.c_str(), "$var wire 1 %15s n%zu", code.data(), &net) == 2) {
      nets_[code.data()] = net;
    }
  }
}

}  // namespace hdsim::gates
