#pragma once

#include <string>
#include <string_view>
#include <unordered_map>

#include "gates/toggle_meter.hpp"

namespace hdsim::gates {

/// Feeds a meter with the nets `ni` of a VCD file as Icarus writes it.
class WaveReader {
 public:
  explicit WaveReader(ToggleMeter& meter) : meter_(meter) {}

  /// The text may be cut anywhere. A moment is priced when the next one starts.
  void read(std::string_view text);

 private:
  void read_line(const std::string& line);

  ToggleMeter& meter_;
  std::string line_;
  std::unordered_map<std::string, Net> nets_;  ///< By their codes.
};

}  // namespace hdsim::gates
