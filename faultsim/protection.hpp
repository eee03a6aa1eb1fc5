#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "core/action.hpp"
#include "faultsim/layout.hpp"

namespace hdsim::faultsim {

/// What becomes of a word with a flagged bit. A code that gives up flags all its words.
enum class Repair {
  None,
  ZeroWord,
  CopySign,  ///< A flagged bit takes the sign bit's value; a flagged sign bit zeroes the word.
};

/// A piece of a guard's logic, and what sets it to work.
struct Circuit {
  enum class Per { WordRead, CodewordRead, CodewordWritten };

  std::string_view name;
  Per per;
  Action (*action)(const Layout&);
  double (*gates)(const Layout&) = nullptr;  ///< On the path of a read.
};

/// All that sets one protection apart.
struct Scheme : Named<Protection> {
  bool uses_razor;
  /// Of a code over so many data bits, which `CheckCode` builds; null without a code.
  unsigned (*check_bits)(std::size_t data_bits);
  Repair repair;
  std::vector<Circuit> circuits;

  [[nodiscard]] bool uses_code() const { return check_bits != nullptr; }
};

/// In the order of the enumerators.
[[nodiscard]] const std::vector<Scheme>& names(Protection /*unused*/);

[[nodiscard]] inline const Scheme& scheme_of(Protection protection) {
  return names(protection).at(static_cast<std::size_t>(protection));
}

}  // namespace hdsim::faultsim
