#pragma once

#include <cstdint>

#include <systemc>
#include <tlm>
#include <tlm_utils/simple_target_socket.h>

#include "models/common/module.hpp"
#include "models/common/sparse_memory.hpp"

namespace hdsim::models {

/// Stands in for DDR where features are made on the chip, as by a sensor's front end. It moves a
/// beat a cycle, has no other latency, and counts only the wires: its storage is the producer's.
class StreamBuffer : public Module {
 public:
  tlm_utils::simple_target_socket<StreamBuffer> socket{"socket"};

  StreamBuffer(const sc_core::sc_module_name& name, const Clock& clock, std::uint64_t width_bits);

 private:
  void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
  tlm::tlm_sync_enum nb_transport_fw(tlm::tlm_generic_payload& payload, tlm::tlm_phase& phase,
                                     sc_core::sc_time& delay);
  unsigned transport_dbg(tlm::tlm_generic_payload& payload);

  std::uint64_t width_bits_;
  SparseMemory contents_{UINT64_MAX};
  Cycles free_ = 0;
  std::uint64_t& beats_;
};

}  // namespace hdsim::models
