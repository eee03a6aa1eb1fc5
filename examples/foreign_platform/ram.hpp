#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include <systemc>
#include <tlm>
#include <tlm_utils/simple_target_socket.h>

/// A loosely timed memory that knows nothing of hdsim and offers only blocking transport.
class Ram : public sc_core::sc_module {
 public:
  tlm_utils::simple_target_socket<Ram> cpu_port{"cpu_port"};
  tlm_utils::simple_target_socket<Ram> dma_port{"dma_port"};

  Ram(const sc_core::sc_module_name& name, std::size_t size) : sc_module(name), bytes_(size) {
    cpu_port.register_b_transport(this, &Ram::b_transport);
    dma_port.register_b_transport(this, &Ram::b_transport);
  }

 private:
  void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
    const std::uint64_t address = payload.get_address();
    const unsigned length = payload.get_data_length();
    if (address > bytes_.size() || length > bytes_.size() - address) {
      payload.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
    } else if (payload.get_byte_enable_ptr() != nullptr || payload.get_streaming_width() < length) {
      payload.set_response_status(tlm::TLM_GENERIC_ERROR_RESPONSE);
    } else {
      if (payload.is_read()) {
        std::copy_n(bytes_.data() + address, length, payload.get_data_ptr());
      } else if (payload.is_write()) {
        std::copy_n(payload.get_data_ptr(), length, bytes_.data() + address);
      }
      delay += sc_core::sc_time(40 + length / 8.0, sc_core::SC_NS);
      payload.set_response_status(tlm::TLM_OK_RESPONSE);
    }
  }

  std::vector<std::uint8_t> bytes_;
};
