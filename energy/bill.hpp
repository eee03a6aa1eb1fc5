#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "energy/prices.hpp"

namespace hdsim::energy {

/// A counted action or, if static, a power drawn for a time.
struct Item {
  std::string module;
  std::string action;
  bool is_static = false;
  Site site = Site::Chip;
  double count = 0;  ///< If static, seconds.
  double price = 0;  ///< Joules each; if static, watts.

  [[nodiscard]] double energy_j() const { return count * price; }
};

/// The energy of some work, item by item.
struct Bill {
  std::vector<Item> items;
  double dynamic_j = 0;
  double static_j = 0;
  double on_chip_j = 0;  ///< Dynamic and static, without the DDR and its interface.
  double memory_j = 0;   ///< The dynamic energy of the associative memory.

  /// Each throws InputError if the energy is too large for a number.
  void add(Item item);
  /// The actions may be done any number of `times`, and then stand under names with this `prefix`.
  void add_actions(const Technology& technology, const Voltages& voltages,
                   std::span<const ModuleActivity> modules, double times = 1,
                   const std::string& prefix = {});
  void add_power(const StaticPower& power, double time_s);

  [[nodiscard]] double total_j() const { return dynamic_j + static_j; }
  /// Static energy stands under the name of its `Site`.
  [[nodiscard]] std::map<std::string, double> joules_by_module() const;
};

/// The actions and the leakage of a block, each at the voltage of its time. Without `logic_v`, the
/// logic is at the nominal one.
[[nodiscard]] Bill price(const Technology& technology, const Usage& usage,
                         std::optional<double> logic_v = {});

}  // namespace hdsim::energy
