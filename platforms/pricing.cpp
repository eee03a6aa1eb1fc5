#include "platforms/pricing.hpp"

#include <algorithm>

#include "energy/standby.hpp"

namespace hdsim::platforms {
namespace {

/// The energy of reading one class.
double class_read_j(const Design& design) {
  const models::SramPlan plan(models::memory_of(design.platform.accelerator, design.classifier));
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

Rest rest_in(const Design& design, const PhaseResult& phase) {
  if (!phase.scrub || !design.scrub_s || phase.rest.wakes == 0) {
    return phase.rest;
  }
  const double scrubs = phase.rest.asleep_s / *design.scrub_s;
  const double each_s = phase.scrub->time_s + design.platform.technology.asic.sleep.wake_s;
  return {std::max(phase.rest.asleep_s - scrubs * each_s, 0.0), phase.rest.wakes + scrubs};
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
  const PlatformConfig& platform = design.platform;
  const energy::Voltages rails = voltages(design, phase.phase);
  PhaseEnergy bill = price_scrubs(design, phase);
  bill.add_actions(platform.technology, rails, phase.modules);

  constexpr energy::Site chip = energy::Site::Chip;
  const double time_s = elapsed_s(design, phase);
  const Rest rest = rest_in(design, phase);
  const energy::Standby standby = energy::standby(platform.technology, rails, parts_of(design));
  bill.add_power({"leakage", chip, standby.awake_w}, time_s - rest.asleep_s);
  if (rest.wakes > 0) {
    bill.add_power({"sleep_leakage", chip, standby.asleep_w}, rest.asleep_s);
    bill.add({.module = std::string(name_of(chip)),
              .action = "wake",
              .count = rest.wakes,
              .price = standby.wake_j});
  }
  if (platform.input == Input::Ddr) {
    for (const energy::StaticPower& power : energy::ddr_background(
             platform.technology, platform.ddr.bus_bits, platform.ddr.refresh_duty())) {
      bill.add_power(power, time_s);
    }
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
