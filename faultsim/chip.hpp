#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "faultsim/bit_string.hpp"
#include "faultsim/fault_map.hpp"
#include "faultsim/weakness.hpp"

namespace hdsim::faultsim {

/// The cells of one class that fail on every read.
struct LastingFaults {
  BitString as_one;                  ///< Those that fail while they hold a one.
  BitString as_zero;                 ///< Those that fail while they hold a zero.
  std::optional<BitString> stuck{};  ///< Those of both that Razor cannot see, if there are any.
};

/// The faults of one site that last for a trial: all but the transient ones. Each kind lists its
/// cells, and the engines see only their union.
class Chip {
 public:
  Chip(const Layout& layout, const Banks& banks, const FaultConfig& faults, std::uint64_t seed);

  /// Unset for a class without any. Valid until another trial is asked for.
  [[nodiscard]] const std::optional<LastingFaults>& faults(std::uint64_t trial,
                                                           std::size_t class_index) {
    if (trial != trial_) {
      draw(trial);
    }
    return classes_[class_index];
  }

  /// Whether any trial can have a fault that Razor does not see, and any fault at all.
  [[nodiscard]] bool may_stick() const { return may_stick_; }
  [[nodiscard]] bool may_fail() const { return may_stick_ || rates_.one + rates_.zero > 0; }

  [[nodiscard]] const Weakness& weakness() const { return weakness_; }
  /// The cells of a class that a low supply can fail, if not all.
  [[nodiscard]] const std::optional<BitString>& exposed() const { return exposed_; }
  /// The mean number of cells of a class that upsets have inverted.
  [[nodiscard]] double expected_upsets() const;

 private:
  void draw(std::uint64_t trial);
  void draw_permanent(std::uint64_t trial, Place first, const Region& region);
  void add(const std::vector<MappedCell>& cells);
  LastingFaults& fail(Cell cell, bool as_one, bool as_zero);

  Cell class_cells_;
  FaultConfig faults_;
  std::uint64_t seed_;
  Floorplan floorplan_;
  Weakness weakness_;
  Rates rates_;
  FaultMap map_;
  bool may_stick_;
  std::optional<BitString> studied_;  // The cells of a class that anything can fail, if not all.
  std::optional<BitString> exposed_;

  std::optional<std::uint64_t> trial_;
  std::vector<std::optional<LastingFaults>> classes_;
};

}  // namespace hdsim::faultsim
