#include "platforms/host.hpp"

#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "models/common/clock.hpp"
#include "models/common/payload.hpp"
#include "platforms/stack_bounds.hpp"

namespace hdsim::platforms {

using models::Register;

Host::Host(const sc_core::sc_module_name& name) : sc_module(name) { SC_THREAD(run_program); }

void Host::run(std::function<void()> program) {
  program_ = std::move(program);
  sc_core::sc_start();
  restore_stack_bounds();
  if (failure_) {
    std::rethrow_exception(failure_);
  }
  if (!program_ended_) {
    throw std::logic_error("the platform stalled before its work was done");
  }
}

void Host::run_program() {
  // An exception that left the thread would lose its type.
  try {
    write(Register::InterruptEnable, 1);
    program_();
  } catch (const std::exception&) {
    failure_ = std::current_exception();
  }
  program_ended_ = true;
  sc_core::sc_pause();
  wait();  // A thread that returns confuses AddressSanitizer about the main stack.
}

void Host::write(Register name, std::uint64_t value) {
  auto word = static_cast<std::uint32_t>(value);
  access(tlm::TLM_WRITE_COMMAND, name, word);
}

void Host::begin(const Request& request) {
  write(Register::Source, request.source.address);
  write(Register::SourceHigh, request.source.address >> 32U);
  write(Register::Destination, request.destination.address);
  write(Register::DestinationHigh, request.destination.address >> 32U);
  write(Register::SourceStride, request.source.stride);
  write(Register::DestinationStride, request.destination.stride);
  write(Register::First, request.first);
  write(Register::Count, request.count);
  write(Register::Batch, request.batch);
  write(Register::Options, request.options);
  write(Register::Command, static_cast<std::uint32_t>(request.command));
}

std::uint32_t Host::finish() {
  if (!interrupt.read()) {
    wait(interrupt.posedge_event());
  }
  std::uint32_t status = 0;
  access(tlm::TLM_READ_COMMAND, Register::Status, status);
  write(Register::Acknowledge, status);
  if ((status & models::status::errors) != 0) {
    throw std::runtime_error(fmt::format("the accelerator ended with status {:#x}", status));
  }
  return status;
}

std::uint32_t Host::execute(const Request& request) {
  begin(request);
  return finish();
}

void Host::sleep_until(const sc_core::sc_time& time) { wait(models::delay_until(time)); }

void Host::access(tlm::tlm_command command, Register name, std::uint32_t& value) {
  tlm::tlm_generic_payload payload;
  models::prepare_read(payload, static_cast<std::uint32_t>(name),
                       {reinterpret_cast<std::uint8_t*>(&value), sizeof value});
  payload.set_command(command);
  sc_core::sc_time delay;
  bus->b_transport(payload, delay);
  if (payload.is_response_error()) {
    throw std::runtime_error("a register answered " + payload.get_response_string());
  }
  wait(delay);
}

}  // namespace hdsim::platforms
