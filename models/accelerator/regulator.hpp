#pragma once

#include <functional>
#include <optional>

#include <systemc>

#include "faultsim/error_curve.hpp"
#include "models/accelerator/datapath.hpp"
#include "models/accelerator/register_file.hpp"
#include "models/common/between_edges.hpp"

namespace hdsim::models {

/// The supply of the associative memory. It steps to each voltage that is asked for, a settling
/// time later, and the memory's faults follow.
class Regulator : public sc_core::sc_module {
 public:
  /// `leaving` is called just before each step.
  Regulator(const sc_core::sc_module_name& name, const SupplyConfig& config,
            RegisterFile& registers, Datapath& datapath, std::function<void()> leaving);

  void set_error_curve(const faultsim::ErrorCurve& curve, const faultsim::FaultConfig& faults);
  /// False, and nothing changes, above the nominal voltage or where the memory would crash.
  [[nodiscard]] bool request(double volts);
  [[nodiscard]] double volts() const { return volts_; }

 private:
  void on_write(Register name);
  void step_to(double volts);
  void show_and_apply();

  SupplyConfig config_;
  RegisterFile& registers_;
  Datapath& datapath_;
  std::function<void()> leaving_;
  BetweenEdges<double> steps_;
  std::optional<faultsim::ErrorCurve> curve_;
  faultsim::FaultConfig faults_;
  double volts_;
  double requested_v_;
};

}  // namespace hdsim::models
