#pragma once

#include <cstdint>

#include <systemc>
#include <tlm>
#include <tlm_utils/simple_target_socket.h>

#include "models/bus/burst_port.hpp"
#include "models/bus/config.hpp"
#include "models/common/local_time.hpp"

namespace hdsim::models {

/// A DMA channel from a stream to memory, for one producer at a time. A write to `stream` carries
/// its address in memory. It is posted: it lasts only until its last burst has a slot.
class DmaWriter : public Module {
 public:
  tlm_utils::simple_target_socket<DmaWriter> stream{"stream"};
  tlm::tlm_initiator_socket<> memory{"memory"};

  DmaWriter(const sc_core::sc_module_name& name, const Clock& clock, const DmaConfig& config,
            std::uint64_t bus_bits = InterconnectConfig().width_bits);

  /// Suspends the calling thread until every posted write is answered. Returns the time of the last
  /// answer, which may be ahead of the kernel's or behind it.
  sc_core::sc_time drain();

  /// The bursts that got an error response, complete as of the last `drain`.
  [[nodiscard]] std::uint64_t errors() const { return errors_; }

 private:
  void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
  void retire_burst();

  DmaConfig config_;
  std::uint64_t bus_bits_;
  PayloadPool pool_;
  BurstPort port_{"port", memory};
  LocalTime time_{*this};
  std::uint64_t errors_ = 0;
  std::uint64_t& addresses_;
  std::uint64_t& buffered_bytes_;
};

}  // namespace hdsim::models
