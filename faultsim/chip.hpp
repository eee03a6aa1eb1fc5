#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "faultsim/bit_string.hpp"
#include "faultsim/fault_map.hpp"
#include "faultsim/weakness.hpp"

namespace hdsim::faultsim {

/// The cells of one class that fail on every read.
struct Defects {
  BitString as_one;                  ///< Those that fail while they hold a one.
  BitString as_zero;                 ///< Those that fail while they hold a zero.
  std::optional<BitString> stuck{};  ///< Those of both that Razor cannot see, if there are any.
};

/// The permanent and mapped faults of the chip that a trial stands for.
class Chip {
 public:
  Chip(const Layout& layout, const FaultConfig& faults, std::uint64_t seed);

  /// Unset for a class without any. Valid until another trial is asked for.
  [[nodiscard]] const std::optional<Defects>& defects(std::uint64_t trial, std::size_t class_index);

 private:
  void draw_permanent(std::uint64_t trial, Cell first, const Region& region);
  [[nodiscard]] bool has_failed(Cell cell) const;
  void fail(Cell cell, bool as_one, bool as_zero);
  void stick(Cell cell, bool value);

  Cell class_cells_;
  Weakness weakness_;
  Rates rates_;
  FaultMap map_;
  std::uint64_t seed_;

  std::optional<std::uint64_t> trial_;
  std::vector<std::optional<Defects>> classes_;
};

}  // namespace hdsim::faultsim
