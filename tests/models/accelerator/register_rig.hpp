#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include <doctest/doctest.h>
#include <tlm_utils/simple_initiator_socket.h>

#include "models/accelerator/accelerator.hpp"
#include "models/common/payload.hpp"
#include "models/dram/ddr3.hpp"
#include "tests/models/block_bench.hpp"
#include "tests/models/kc705_ddr.hpp"
#include "tests/models/small_hardware.hpp"

namespace hdsim::tests {

using models::Command;
using models::Register;
namespace option = models::option;
namespace status = models::status;

/// A host that runs ahead of the kernel until it needs the interrupt, and an accelerator for three
/// classes of 100 bytes that has a trainer but no encoder.
struct RegisterRig : sc_core::sc_module {
  tlm_utils::simple_initiator_socket<RegisterRig> bus{"bus"};
  models::Accelerator accelerator;
  models::Ddr3 ddr{"ddr", kc705_ddr};
  sc_core::sc_signal<bool> interrupt{"interrupt"};
  models::Wiring wiring{true};
  sc_core::sc_time delay;

  explicit RegisterRig(const sc_core::sc_module_name& name,
                       const models::DatapathFactory& datapath = {},
                       faultsim::Protection protection = faultsim::Protection::None)
      : sc_module(name),
        accelerator("accelerator", small_hardware, classifier(protection), true, datapath) {
    wiring.bind(bus, accelerator.registers);
    wiring.bind(accelerator.dma, ddr.socket, models::BurstRules{.beat_bytes = 8});
    accelerator.interrupt.bind(interrupt);
  }

  static models::ClassifierConfig classifier(faultsim::Protection protection) {
    models::ClassifierConfig config;
    config.classes = 3;
    config.dimensions = 100;
    config.training.emplace();
    config.protection.scheme = protection;
    config.seed = 1;
    return config;
  }

  tlm::tlm_response_status transport(
      tlm::tlm_command command, std::uint64_t address, std::span<std::uint8_t> data,
      const std::function<void(tlm::tlm_generic_payload&)>& adjust = {}) {
    tlm::tlm_generic_payload payload;
    models::prepare_read(payload, address, data);
    payload.set_command(command);
    if (adjust) {
      adjust(payload);
    }
    bus->b_transport(payload, delay);
    return payload.get_response_status();
  }

  std::uint32_t access(tlm::tlm_command command, Register name, std::uint32_t value) {
    CHECK(transport(command, static_cast<std::uint32_t>(name),
                    {reinterpret_cast<std::uint8_t*>(&value), 4}) == tlm::TLM_OK_RESPONSE);
    return value;
  }
  std::uint32_t read(Register name) { return access(tlm::TLM_READ_COMMAND, name, 0); }
  void write(Register name, std::uint32_t value) { access(tlm::TLM_WRITE_COMMAND, name, value); }
  void synchronise() { wait(std::exchange(delay, {})); }

  void start(Command command, std::uint32_t count, std::uint32_t options = 0) {
    write(Register::InterruptEnable, 1);
    write(Register::Count, count);
    write(Register::Options, options);
    write(Register::Command, static_cast<std::uint32_t>(command));
  }

  std::uint32_t finish() {
    synchronise();
    if (!interrupt.read()) {
      wait(interrupt.posedge_event());
    }
    const std::uint32_t outcome = read(Register::Status);
    write(Register::Acknowledge, outcome);
    synchronise();
    CHECK(!interrupt.read());
    return outcome;
  }

  std::uint32_t execute(Command command, std::uint32_t count, std::uint32_t options = 0) {
    start(command, count, options);
    return finish();
  }
};

}  // namespace hdsim::tests
