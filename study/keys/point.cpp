#include "study/keys/point.hpp"

namespace hdsim::study {

std::optional<hdc::EncoderKind> Point::encoder_kind() const {
  return import.empty() ? model.encoder.kind : imported.encoder;
}

double Point::voltage_v() const {
  return memory.supply.mode == Supply::Mode::Fixed ? memory.supply.volts
                                                   : platform.technology.nominal_v;
}

Point Point::at_voltage(double volts) const {
  Point point = *this;
  point.memory.supply = {Supply::Mode::Fixed, volts};
  return point;
}

std::optional<double> Point::ber() const {
  if (!memory.faults.has(faultsim::FaultKind::Transient) &&
      !memory.faults.has(faultsim::FaultKind::Permanent)) {
    return std::nullopt;
  }
  return memory.ber.value_or(
      platform.technology.stores_in_standard_cells() ? 0 : platform.curve.ber(voltage_v()));
}

faultsim::FaultConfig Point::fault_config() const {
  faultsim::FaultConfig config = memory.faults;
  config.voltage_v = voltage_v();
  config.ber = ber().value_or(0);
  config.bank = platform.fault_bank;
  return config;
}

bool Point::chips_differ() const {
  faultsim::FaultConfig faults = memory.faults;
  faults.ber = faultsim::max_ber;
  return sampling_unit(faults, memory.protection) == faultsim::SamplingUnit::Chip;
}

faultsim::StoppingRule Point::stopping_rule() const {
  faultsim::StoppingRule rule = trials.stopping;
  rule.max_loss = goal.min_yield ? goal.safe_loss() : goal.max_loss;
  rule.min_yield = goal.min_yield;
  rule.max_silent_rate = goal.max_silent_rate;
  return rule;
}

}  // namespace hdsim::study
