#include "models/accelerator/regulator.hpp"

#include <cmath>
#include <stdexcept>
#include <utility>

namespace hdsim::models {
namespace {

std::uint64_t millivolts(double volts) {
  return static_cast<std::uint64_t>(std::llround(volts * 1e3));
}

}  // namespace

Regulator::Regulator(const sc_core::sc_module_name& name, const SupplyConfig& config,
                     RegisterFile& registers, Datapath& datapath, std::function<void()> leaving)
    : sc_module(name),
      config_(config),
      registers_(registers),
      datapath_(datapath),
      leaving_(std::move(leaving)),
      steps_("steps", registers.clock(), [this](double volts) { step_to(volts); }),
      volts_(config.nominal_v),
      requested_v_(config.nominal_v) {
  if (!(config.nominal_v > 0 && config.settling_s >= 0)) {
    throw std::invalid_argument("supply.nominal_v must be above 0, and supply.settling_s from 0");
  }
  registers_.set(Register::Supply, millivolts(volts_));
  registers_.listen(
      [this](Register written, const sc_core::sc_time& /*now*/) { on_write(written); });
  show_and_apply();
}

void Regulator::set_error_curve(const faultsim::ErrorCurve& curve,
                                const faultsim::FaultConfig& faults) {
  curve_ = curve;
  faults_ = faults;
  show_and_apply();
}

bool Regulator::request(double volts) {
  const bool is_possible = volts > 0 && faultsim::at_least(config_.nominal_v, volts) &&
                           !(curve_ && curve_->crashes(volts));
  if (is_possible) {
    requested_v_ = volts;
    steps_.post(volts, time_at({config_.settling_s, sc_core::SC_SEC}));
    registers_.change_status(status::supply_moving, 0);
  }
  registers_.set(Register::Supply, millivolts(requested_v_));
  return is_possible;
}

void Regulator::on_write(Register name) {
  if (name == Register::Supply && !request(registers_.get(name) / 1e3)) {
    registers_.change_status(status::refused, 0);
  }
}

void Regulator::step_to(double volts) {
  leaving_();
  volts_ = volts;
  show_and_apply();
  registers_.change_status(0, steps_.empty() ? status::supply_moving : 0);
}

void Regulator::show_and_apply() {
  registers_.set(Register::SupplyNow, millivolts(volts_));
  if (curve_) {
    datapath_.set_faults(curve_->faults_at(volts_, faults_));
  }
}

}  // namespace hdsim::models
