#pragma once

#include <systemc>
#include <tlm>

#include "models/accelerator/controller.hpp"
#include "models/accelerator/error_counters.hpp"
#include "models/accelerator/regulator.hpp"
#include "models/common/usage_meter.hpp"

namespace hdsim::models {

/// The hyperdimensional classifier as an IP block. Its sockets follow the TLM-2.0 base protocol;
/// registers.hpp says how to drive it.
class Accelerator : public sc_core::sc_module {
 public:
  tlm::tlm_target_socket<> registers{"registers"};
  tlm::tlm_initiator_socket<> dma{"dma"};
  sc_core::sc_out<bool> interrupt{"interrupt"};

  /// With `monitored`, every socket inside checks the base protocol. `make_datapath` replaces the
  /// transaction-level blocks.
  explicit Accelerator(const sc_core::sc_module_name& name, const HardwareConfig& hardware = {},
                       const ClassifierConfig& classifier = {}, bool monitored = false,
                       const DatapathFactory& make_datapath = {});

  /// From now on the memory fails at the rate that `curve` has at its supply, in the manner of
  /// `faults`.
  void set_error_curve(const faultsim::ErrorCurve& curve,
                       const faultsim::FaultConfig& faults = {}) {
    regulator_.set_error_curve(curve, faults);
  }
  /// Like a write of `Register::Supply` at the kernel's time. Throws std::invalid_argument where
  /// that would be refused.
  void set_supply(double volts);
  /// What it has done since the last call, for `energy::price`.
  [[nodiscard]] Usage take_usage();

  /// For a test bench, which picks the chip and probes what no register shows.
  [[nodiscard]] Datapath& datapath() { return *datapath_; }
  [[nodiscard]] const Clock& clock() const { return controller_.clock(); }
  /// When the fetch of each sample of the last command began, and when its prediction came.
  [[nodiscard]] const auto& fetch_times() const { return controller_.fetch_times(); }
  [[nodiscard]] const auto& prediction_times() const { return channels_.prediction_times(); }

 private:
  Wiring wiring_;
  DmaUnit channels_;
  std::unique_ptr<Datapath> datapath_;
  Controller controller_;
  ErrorCounters error_counters_{"error_counters", controller_.registers};
  UsageMeter meter_{*this};
  Regulator regulator_;
  std::vector<Part> parts_;
};

}  // namespace hdsim::models
