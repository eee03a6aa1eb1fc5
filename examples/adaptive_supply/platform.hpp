#pragma once

#include <bit>
#include <cstdint>
#include <functional>
#include <span>
#include <utility>

#include <systemc>
#include <tlm_utils/simple_initiator_socket.h>

#include "firmware.hpp"
#include "models/accelerator/accelerator.hpp"
#include "models/bus/stream_buffer.hpp"
#include "models/common/payload.hpp"

/// A processor, the accelerator, and a buffer on the chip that they share.
class Platform : public sc_core::sc_module, public Processor {
 public:
  hdsim::models::Accelerator accelerator;

  Platform(const sc_core::sc_module_name& name, const hdsim::models::HardwareConfig& hardware,
           const hdsim::models::ClassifierConfig& classifier,
           std::function<void(Platform&)> program)
      : sc_module(name),
        accelerator("accelerator", hardware, classifier),
        buffer_("buffer", accelerator.clock(), hardware.bus.width_bits),
        program_(std::move(program)) {
    wiring_.bind(bus_, accelerator.registers);
    wiring_.bind(accelerator.dma, buffer_.socket,
                 hdsim::models::BurstRules{std::bit_floor(hardware.bus.width_bits / 8)});
    accelerator.interrupt.bind(interrupt_);
    SC_THREAD(run);
  }

  /// These two take no time.
  void place(std::uint64_t address, std::span<const std::byte> bytes) {
    hdsim::models::prepare_write(
        payload_, address, {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
    buffer_.socket.get_base_export()->transport_dbg(payload_);
  }
  void fetch(std::uint64_t address, std::span<std::byte> bytes) {
    hdsim::models::prepare_read(payload_, address,
                                {reinterpret_cast<std::uint8_t*>(bytes.data()), bytes.size()});
    buffer_.socket.get_base_export()->transport_dbg(payload_);
  }

  std::uint32_t read(std::uint32_t offset) override {
    return access(tlm::TLM_READ_COMMAND, offset, 0);
  }
  void write(std::uint32_t offset, std::uint32_t value) override {
    access(tlm::TLM_WRITE_COMMAND, offset, value);
  }
  void wait_for_interrupt() override {
    if (!interrupt_.read()) {
      wait(interrupt_.posedge_event());
    }
  }

 private:
  SC_HAS_PROCESS(Platform);

  void run() {
    program_(*this);
    wait();  // Halts.
  }

  std::uint32_t access(tlm::tlm_command command, std::uint32_t offset, std::uint32_t value) {
    hdsim::models::prepare_read(payload_, offset,
                                {reinterpret_cast<std::uint8_t*>(&value), sizeof value});
    payload_.set_command(command);
    sc_core::sc_time delay;
    bus_->b_transport(payload_, delay);
    hdsim::models::require_success(bus_, payload_);
    wait(delay);
    return value;
  }

  hdsim::models::StreamBuffer buffer_;
  std::function<void(Platform&)> program_;
  tlm_utils::simple_initiator_socket<Platform> bus_{"bus"};
  sc_core::sc_signal<bool> interrupt_{"interrupt"};
  hdsim::models::Wiring wiring_{true};
  tlm::tlm_generic_payload payload_;
};
