#include "models/accelerator/accelerator.hpp"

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
                  channels_, *datapath_) {
  registers.bind(controller_.registers.socket);
  controller_.interrupt.bind(interrupt);
  channels_.interconnect.output.bind(dma);
  wiring_.bind(channels_.reader.stream, datapath_->input);
  wiring_.bind(datapath_->output, channels_.results);
}

}  // namespace hdsim::models
