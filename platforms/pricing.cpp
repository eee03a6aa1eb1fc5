#include "platforms/pricing.hpp"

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
  PhaseEnergy bill;
  bill.add_actions(design.platform.technology, voltages(design, phase.phase), phase.modules);
  for (const energy::StaticPower& power : static_powers(design, phase.phase)) {
    bill.add_power(power, phase.time_s);
  }
  return bill;
}

double memory_saving(const Design& design) {
  Design reference = design;
  reference.classifier.protection = {};
  reference.memory_voltage_v.reset();
  const double reference_j = class_read_j(reference);
  return reference_j > 0 ? 1 - class_read_j(design) / reference_j : 0;
}

}  // namespace hdsim::platforms
