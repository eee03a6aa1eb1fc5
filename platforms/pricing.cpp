#include "platforms/pricing.hpp"

#include <cmath>

#include "core/input_error.hpp"

namespace hdsim::platforms {
namespace {

std::vector<energy::StaticPower> static_powers(const Design& design, Phase phase) {
  const PlatformConfig& platform = design.platform;
  std::vector<energy::StaticPower> powers{
      energy::chip_leakage(platform.technology, voltages(design, phase),
                           parts_of(platform.accelerator, design.classifier))};
  if (platform.input == Input::Ddr) {
    const auto background = energy::ddr_background(platform.technology, platform.ddr.bus_bits,
                                                   platform.ddr.refresh_duty());
    powers.insert(powers.end(), background.begin(), background.end());
  }
  return powers;
}

/// The energy of reading one class.
double class_read_j(const Design& design) {
  const models::SramPlan plan(
      models::Blocks(design.platform.accelerator, design.classifier).memory);
  const energy::Voltages rails = voltages(design, Phase::Infer);
  Action safe_read = plan.read;
  safe_read.supply = Supply::Nominal;
  const double safe_share =
      static_cast<double>(plan.layout.safe_bits()) / static_cast<double>(plan.layout.stored_bits());
  return static_cast<double>(plan.class_rows) *
         ((1 - safe_share) * energy::price_j(design.platform.technology, rails, plan.read) +
          safe_share * energy::price_j(design.platform.technology, rails, safe_read));
}

}  // namespace

PhaseEnergy price(const Design& design, const PhaseResult& phase) {
  const energy::Voltages rails = voltages(design, phase.phase);
  PhaseEnergy result;
  for (const ModuleActivity& module : phase.modules) {
    for (const ActionCount& counted : module.actions) {
      if (counted.count > 0) {
        result.items.push_back(
            {.module = module.module,
             .action = counted.name,
             .site = energy::site_of(counted.action),
             .count = static_cast<double>(counted.count),
             .price = energy::price_j(design.platform.technology, rails, counted.action)});
        result.memory_j += module.role == Role::Memory ? result.items.back().energy_j() : 0;
      }
    }
  }
  for (const energy::StaticPower& power : static_powers(design, phase.phase)) {
    result.items.push_back({.module = std::string(name_of(power.site)),
                            .action = std::string(power.name),
                            .is_static = true,
                            .site = power.site,
                            .count = phase.time_s,
                            .price = power.watts});
  }

  for (const EnergyItem& item : result.items) {
    (item.is_static ? result.static_j : result.dynamic_j) += item.energy_j();
    result.on_chip_j += item.site == energy::Site::Chip ? item.energy_j() : 0;
  }
  if (!std::isfinite(result.total_j())) {
    throw InputError({},
                     "the energy is too large for a number; check the constants under platform");
  }
  return result;
}

double memory_saving(const Design& design) {
  Design reference = design;
  reference.classifier.protection = {};
  reference.memory_voltage_v.reset();
  const double reference_j = class_read_j(reference);
  return reference_j > 0 ? 1 - class_read_j(design) / reference_j : 0;
}

}  // namespace hdsim::platforms
