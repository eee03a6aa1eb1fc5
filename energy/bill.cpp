#include "energy/bill.hpp"

#include <cmath>
#include <utility>

#include "core/input_error.hpp"

namespace hdsim::energy {
namespace {

void add_item(Bill& bill, Item item) {
  (item.is_static ? bill.static_j : bill.dynamic_j) += item.energy_j();
  bill.on_chip_j += item.site == Site::Chip ? item.energy_j() : 0;
  bill.items.push_back(std::move(item));
  if (!std::isfinite(bill.total_j())) {
    throw InputError({},
                     "the energy is too large for a number; check the constants under platform");
  }
}

}  // namespace

void Bill::add_actions(const Technology& technology, const Voltages& voltages,
                       std::span<const ModuleActivity> modules, double times,
                       const std::string& prefix) {
  for (const ModuleActivity& module : modules) {
    for (const ActionCount& counted : module.actions) {
      if (counted.count > 0) {
        add_item(*this, {.module = module.module,
                         .action = prefix + counted.name,
                         .site = site_of(counted.action),
                         .count = times * static_cast<double>(counted.count),
                         .price = price_j(technology, voltages, counted.action)});
        memory_j += module.role == Role::Memory ? items.back().energy_j() : 0;
      }
    }
  }
}

void Bill::add_power(const StaticPower& power, double time_s) {
  add_item(*this, {.module = std::string(name_of(power.site)),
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
    bill.add_power(chip_leakage(technology, voltages, usage.parts), period.time_s);
  }
  return bill;
}

}  // namespace hdsim::energy
