#include "study/config/point.hpp"

namespace hdsim::study {

double Point::voltage_v() const {
  return memory.supply.mode == Supply::Mode::Fixed ? memory.supply.volts
                                                   : platform.technology.nominal_v;
}

Point Point::at_voltage(double volts) const {
  Point point = *this;
  point.memory.supply = {Supply::Mode::Fixed, volts};
  return point;
}

faultsim::FaultConfig Point::fault_config() const {
  faultsim::FaultConfig config = memory.faults;
  config.voltage_v = voltage_v();
  config.ber = memory.ber ? *memory.ber : platform.curve.ber(config.voltage_v);
  config.bank = platform.fault_bank;
  return config;
}

faultsim::StoppingRule Point::stopping_rule() const {
  faultsim::StoppingRule rule = trials.stopping;
  const bool needs_verdict = goal.min_yield || memory.supply.mode == Supply::Mode::LowestSafe;
  rule.max_loss = needs_verdict ? goal.safe_loss() : goal.max_loss;
  rule.min_yield = goal.min_yield;
  return rule;
}

}  // namespace hdsim::study
