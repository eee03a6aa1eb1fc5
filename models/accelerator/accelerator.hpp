#pragma once

#include <systemc>
#include <tlm>

#include "models/accelerator/controller.hpp"

namespace hdsim::models {

/// The hyperdimensional classifier as an IP block. Its sockets follow the TLM-2.0 base protocol;
/// registers.hpp says how to drive it.
class Accelerator : public sc_core::sc_module {
 public:
  tlm::tlm_target_socket<> registers{"registers"};
  tlm::tlm_initiator_socket<> dma{"dma"};
  sc_core::sc_out<bool> interrupt{"interrupt"};  ///< High from a command's end until acknowledged.

  /// With `monitored`, every socket inside checks the base protocol. `make_datapath` replaces the
  /// transaction-level blocks.
  explicit Accelerator(const sc_core::sc_module_name& name, const HardwareConfig& hardware = {},
                       const ClassifierConfig& classifier = {}, bool monitored = false,
                       const DatapathFactory& make_datapath = {});

  /// For a test bench, which sets the memory's faults and probes what no register shows.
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
};

}  // namespace hdsim::models
