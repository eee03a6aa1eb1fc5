#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include "models/accelerator/config.hpp"
#include "models/accelerator/task.hpp"
#include "models/bus/dma_reader.hpp"
#include "models/bus/dma_writer.hpp"
#include "models/bus/interconnect.hpp"
#include "models/common/wiring.hpp"

namespace hdsim::models {

/// The two DMA channels on their one memory port. It gives each result its address, and gathers
/// predictions into bursts unless the samples are gated, when someone is waiting for each.
class DmaUnit : public sc_core::sc_module {
 public:
  Interconnect interconnect;
  DmaReader reader;
  DmaWriter writer;
  tlm_utils::simple_target_socket<DmaUnit> results{"results"};

  DmaUnit(const sc_core::sc_module_name& name, const HardwareConfig& hardware, Wiring& wiring);

  void begin(const Task& task);
  /// When each prediction of the last task came.
  [[nodiscard]] const std::vector<sc_core::sc_time>& prediction_times() const { return times_; }

 private:
  void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);

  tlm_utils::simple_initiator_socket<DmaUnit> output_{"output"};
  std::size_t burst_bytes_;
  Task task_;
  std::vector<std::uint8_t> gathered_;
  std::vector<sc_core::sc_time> times_;
  tlm::tlm_generic_payload write_;
};

}  // namespace hdsim::models
