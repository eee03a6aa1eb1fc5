#include "platforms/pricing.hpp"

#include <algorithm>

namespace hdsim::platforms {
namespace {

std::vector<energy::StaticPower> static_powers(const Design& design, Phase phase) {
  const PlatformConfig& platform = design.platform;
  std::vector<energy::StaticPower> powers{
      energy::chip_leakage(platform.technology, voltages(design, phase), inventory(design).parts)};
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

double scrub_duty(const Design& design, const PhaseResult& phase) {
  return phase.scrub && design.scrub_s ? phase.scrub->time_s / *design.scrub_s : 0;
}

double elapsed_s(const Design& design, const PhaseResult& phase) {
  // Scrubs that leave no time at all are reported as such, and need only a finite figure here.
  constexpr double most_duty = 0.999;
  return design.workload.rate_hz
             ? phase.time_s
             : phase.time_s / (1 - std::min(scrub_duty(design, phase), most_duty));
}

PhaseEnergy price_scrubs(const Design& design, const PhaseResult& phase) {
  PhaseEnergy bill;
  if (phase.scrub && design.scrub_s) {
    bill.add_actions(design.platform.technology, voltages(design, phase.phase),
                     phase.scrub->modules, elapsed_s(design, phase) / *design.scrub_s, "scrub_");
  }
  return bill;
}

PhaseEnergy price(const Design& design, const PhaseResult& phase) {
  PhaseEnergy bill = price_scrubs(design, phase);
  bill.add_actions(design.platform.technology, voltages(design, phase.phase), phase.modules);
  for (const energy::StaticPower& power : static_powers(design, phase.phase)) {
    bill.add_power(power, elapsed_s(design, phase));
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
