#include "models/accelerator/accelerator.hpp"

#include <stdexcept>

#include "models/accelerator/pipeline.hpp"

namespace hdsim::models {

Accelerator::Accelerator(const sc_core::sc_module_name& name, const HardwareConfig& hardware,
                         const ClassifierConfig& classifier, bool monitored,
                         const DatapathFactory& make_datapath)
    : sc_module(name),
      wiring_(monitored),
      channels_("channels", hardware, wiring_),
      datapath_(make_datapath ? make_datapath({hardware, classifier})
                              : std::make_unique<Pipeline>("pipeline", Blocks(hardware, classifier),
                                                           monitored)),
      controller_("controller", Clock(hardware.clock_mhz), hardware.controller, classifier,
                  channels_, *datapath_),
      regulator_("regulator", hardware.supply, controller_.registers, *datapath_,
                 [this] { meter_.book(regulator_.volts()); }),
      parts_(parts_of(hardware, classifier)) {
  registers.bind(controller_.registers.socket);
  controller_.registers.interrupt.bind(interrupt);
  channels_.interconnect.output.bind(dma);
  wiring_.bind(channels_.reader.stream, datapath_->input);
  wiring_.bind(datapath_->output, channels_.results);
  datapath_->noticed.bind(error_counters_);
}

void Accelerator::set_supply(double volts) {
  if (!regulator_.request(volts)) {
    throw std::invalid_argument(
        "the memory's supply must lie between its crash voltage and its nominal one");
  }
}

Usage Accelerator::take_usage() {
  meter_.book(regulator_.volts());
  return {parts_, meter_.take()};
}

}  // namespace hdsim::models
