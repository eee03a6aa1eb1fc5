#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <utility>

#include <systemc>
#include <tlm>
#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/tlm_quantumkeeper.h>

/// A temporally decoupled processor that knows nothing of hdsim. Its firmware is a function.
class Cpu : public sc_core::sc_module {
 public:
  tlm_utils::simple_initiator_socket<Cpu> memory{"memory"};
  tlm_utils::simple_initiator_socket<Cpu> device{"device"};
  sc_core::sc_in<bool> interrupt{"interrupt"};

  Cpu(const sc_core::sc_module_name& name, std::function<void(Cpu&)> firmware)
      : sc_module(name), firmware_(std::move(firmware)) {
    SC_THREAD(run);
  }

  void store(std::uint64_t address, std::span<const std::byte> data) {
    access(memory, tlm::TLM_WRITE_COMMAND, address, const_cast<std::byte*>(data.data()),
           data.size());
  }
  void load(std::uint64_t address, std::span<std::byte> data) {
    access(memory, tlm::TLM_READ_COMMAND, address, data.data(), data.size());
  }

  void write_device(std::uint32_t offset, std::uint32_t value) {
    access(device, tlm::TLM_WRITE_COMMAND, offset, &value, sizeof value);
  }
  std::uint32_t read_device(std::uint32_t offset) {
    std::uint32_t value = 0;
    access(device, tlm::TLM_READ_COMMAND, offset, &value, sizeof value);
    return value;
  }

  void wait_for_interrupt() {
    keeper_.sync();
    if (!interrupt.read()) {
      wait(interrupt.posedge_event());
    }
    keeper_.reset();
  }

 private:
  SC_HAS_PROCESS(Cpu);

  void run() {
    keeper_.reset();
    firmware_(*this);
    keeper_.sync();
    wait();  // Halts.
  }

  void access(tlm::tlm_initiator_socket<>& socket, tlm::tlm_command command, std::uint64_t address,
              void* data, std::size_t length) {
    payload_.set_command(command);
    payload_.set_address(address);
    payload_.set_data_ptr(static_cast<unsigned char*>(data));
    payload_.set_data_length(static_cast<unsigned>(length));
    payload_.set_streaming_width(static_cast<unsigned>(length));
    payload_.set_response_status(tlm::TLM_INCOMPLETE_RESPONSE);

    sc_core::sc_time delay = keeper_.get_local_time();
    socket->b_transport(payload_, delay);
    if (payload_.is_response_error()) {
      SC_REPORT_ERROR(name(), payload_.get_response_string().c_str());
    }
    keeper_.set(delay);
    if (keeper_.need_sync()) {
      keeper_.sync();
    }
  }

  std::function<void(Cpu&)> firmware_;
  tlm_utils::tlm_quantumkeeper keeper_;
  tlm::tlm_generic_payload payload_;
};
