#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include <doctest/doctest.h>

#include "os/files.hpp"

namespace hdsim::tests {

using Edits = std::initializer_list<std::pair<std::string_view, std::string_view>>;

/// The text of toy.lib, with each edit made wherever it fits.
inline std::string toy_text(Edits edits = {}) {
  std::string text = read_text(HDSIM_SOURCE_DIR "/tests/gates/toy.lib");
  for (const auto& [from, to] : edits) {
    REQUIRE(text.find(from) != std::string::npos);
    for (std::size_t at = text.find(from); at != std::string::npos;
         at = text.find(from, at + to.size())) {
      text.replace(at, from.size(), to);
    }
  }
  return text;
}

inline doctest::Approx near(double value, double share = 1e-9) {
  return doctest::Approx(value).epsilon(share).scale(0);
}

}  // namespace hdsim::tests
