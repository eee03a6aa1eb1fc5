#include "energy/bill.hpp"

#include <cmath>
#include <utility>

#include "core/input_error.hpp"
#include "energy/banks.hpp"
#include "energy/standby.hpp"

namespace hdsim::energy {

void Bill::add(Item item) {
  (item.is_static ? static_j : dynamic_j) += item.energy_j();
  on_chip_j += item.site == Site::Chip ? item.energy_j() : 0;
  items.push_back(std::move(item));
  if (!std::isfinite(total_j())) {
    throw InputError({},
                     "the energy is too large for a number; check the constants under platform");
  }
}

void Bill::add_actions(const Technology& technology, const Voltages& voltages,
                       std::span<const ModuleActivity> modules, double times,
                       const std::string& prefix) {
  for (const ModuleActivity& module : modules) {
    for (const ActionCount& counted : module.actions) {
      if (counted.count == 0) {
        continue;
      }
      const double count = times * static_cast<double>(counted.count);
      add({.module = module.module,
           .action = prefix + counted.name,
           .site = site_of(counted.action),
           .count = count,
           .price = price_j(technology, voltages, counted.action)});
      memory_j += module.role == Role::Memory ? items.back().energy_j() : 0;
      const std::optional<Action> shift = level_shift(technology, voltages, counted.action);
      if (const double shift_j = shift ? price_j(technology, voltages, *shift) : 0; shift_j > 0) {
        add({.module = level_shifters_module,
             .action = prefix + module.module + "_" + counted.name,
             .count = count,
             .price = shift_j});
      }
    }
  }
}

void Bill::add_power(const StaticPower& power, double time_s) {
  add({.module = std::string(name_of(power.site)),
       .action = std::string(power.name),
       .is_static = true,
       .site = power.site,
       .count = time_s,
       .price = power.watts});
}

std::map<std::string, double> Bill::joules_by_module() const {
  std::map<std::string, double> joules;
  for (const Item& item : items) {
    joules[item.module] += item.energy_j();
  }
  return joules;
}

Bill price(const Technology& technology, const Usage& usage, std::optional<double> logic_v) {
  Bill bill;
  for (const Usage::Period& period : usage.periods) {
    const Voltages voltages{logic_v.value_or(technology.nominal_v), period.memory_v};
    bill.add_actions(technology, voltages, period.modules);
    const std::vector<Part> parts = with_level_shifters(technology, voltages, usage.parts);
    bill.add_power({"leakage", Site::Chip, standby(technology, voltages, parts).awake_w},
                   period.time_s);
  }
  return bill;
}

}  // namespace hdsim::energy
