#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <systemc>
#include <tlm>
#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include "models/accelerator/task.hpp"

namespace hdsim::models {

/// The end of the pipeline. It gives each record its address in memory, and gathers predictions
/// into bursts unless the samples are gated, when someone is waiting for each.
class Collector : public sc_core::sc_module {
 public:
  tlm_utils::simple_target_socket<Collector> input{"input"};
  tlm_utils::simple_initiator_socket<Collector> output{"output"};

  Collector(const sc_core::sc_module_name& name, std::size_t burst_bytes);

  void begin(const Task& task);
  /// When each prediction of the last task came.
  [[nodiscard]] const std::vector<sc_core::sc_time>& prediction_times() const { return times_; }

 private:
  void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);

  std::size_t burst_bytes_;
  Task task_;
  std::vector<std::uint8_t> gathered_;
  std::vector<sc_core::sc_time> times_;
  tlm::tlm_generic_payload write_;
};

}  // namespace hdsim::models
