#pragma once

#include <systemc>
#include <tlm>

#include "models/accelerator/config.hpp"
#include "models/accelerator/controller.hpp"
#include "models/accelerator/pipeline.hpp"

namespace hdsim::models {

/// The hyperdimensional classifier as an IP block. Its sockets follow the TLM-2.0 base protocol;
/// registers.hpp says how to drive it.
class Accelerator : public sc_core::sc_module {
 public:
  tlm::tlm_target_socket<> registers{"registers"};
  tlm::tlm_initiator_socket<> dma{"dma"};
  sc_core::sc_out<bool> interrupt{
      "interrupt"};  ///< High from a command's end to its acknowledgement.

  /// With `monitored`, every socket inside checks the base protocol.
  Accelerator(const sc_core::sc_module_name& name, const HardwareConfig& hardware,
              const ClassifierConfig& classifier, bool monitored = false)
      : sc_module(name),
        pipeline_("pipeline", Clock(hardware.clock_mhz), hardware, classifier, monitored),
        controller_("controller", Clock(hardware.clock_mhz), hardware.controller, classifier,
                    pipeline_) {
    registers.bind(controller_.registers.socket);
    pipeline_.dma.bind(dma);
    controller_.interrupt.bind(interrupt);
  }

  /// For a test bench, which sets the memory's supply and probes what no register shows.
  [[nodiscard]] Pipeline& pipeline() { return pipeline_; }
  [[nodiscard]] const Controller& controller() const { return controller_; }

 private:
  Pipeline pipeline_;
  Controller controller_;
};

}  // namespace hdsim::models
