#include "models/accelerator/register_file.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "models/common/payload.hpp"

namespace hdsim::models {
namespace {

/// The addresses that a transaction covers. Many initiators leave the width 0 when not streaming.
std::uint64_t window_bytes(const tlm::tlm_generic_payload& payload) {
  const unsigned width = payload.get_streaming_width();
  return width == 0 ? payload.get_data_length() : std::min(width, payload.get_data_length());
}

bool is_enabled(const tlm::tlm_generic_payload& payload, std::size_t byte) {
  const unsigned char* enables = payload.get_byte_enable_ptr();
  return enables == nullptr || enables[byte % payload.get_byte_enable_length()] == TLM_BYTE_ENABLED;
}

Register register_at(std::uint64_t offset) {
  return static_cast<Register>(offset - offset % register_bytes);
}

bool is_read_only(Register name) { return name <= Register::Status || name == Register::SupplyNow; }

/// These change with the kernel's time, so a host that has run ahead must wait for it.
bool is_live(Register name) { return name >= Register::Supply; }

tlm::tlm_response_status register_response(const tlm::tlm_generic_payload& payload) {
  const std::uint64_t address = payload.get_address();
  if (payload.get_data_length() == 0) {
    return tlm::TLM_BURST_ERROR_RESPONSE;
  }
  if (address >= register_map_bytes || address + window_bytes(payload) > register_map_bytes) {
    return tlm::TLM_ADDRESS_ERROR_RESPONSE;
  }
  if (payload.get_byte_enable_ptr() != nullptr && payload.get_byte_enable_length() == 0) {
    return tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE;
  }
  for (std::size_t byte = 0; payload.is_write() && byte < payload.get_data_length(); ++byte) {
    if (is_enabled(payload, byte) &&
        is_read_only(register_at(address + byte % window_bytes(payload)))) {
      return tlm::TLM_COMMAND_ERROR_RESPONSE;
    }
  }
  return tlm::TLM_OK_RESPONSE;
}

}  // namespace

RegisterFile::RegisterFile(const sc_core::sc_module_name& name, const Clock& clock,
                           Cycles access_cycles)
    : Module(name, clock),
      access_cycles_(access_cycles),
      accesses_(counter("access", actions::latch(std::uint64_t{8} * register_bytes))) {
  socket.register_b_transport(this, &RegisterFile::b_transport);
  socket.register_transport_dbg(this, &RegisterFile::transport_dbg);
  SC_METHOD(drive_interrupt);
  sensitive << status_changed_;
}

std::uint32_t RegisterFile::get(Register name) const {
  std::uint32_t value = 0;
  std::memcpy(&value, &bytes_[static_cast<std::size_t>(name)], sizeof value);
  return value;
}

std::uint64_t RegisterFile::get_address(Register low_half) const {
  std::uint64_t value = 0;
  std::memcpy(&value, &bytes_[static_cast<std::size_t>(low_half)], sizeof value);
  return value;
}

void RegisterFile::set(Register name, std::uint64_t value) {
  const auto word = static_cast<std::uint32_t>(value);
  std::memcpy(&bytes_[static_cast<std::size_t>(name)], &word, sizeof word);
}

void RegisterFile::change_status(std::uint32_t raise, std::uint32_t lower) {
  set(Register::Status, (get(Register::Status) & ~lower) | raise);
  status_changed_.notify(sc_core::SC_ZERO_TIME);
}

void RegisterFile::b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  payload.set_response_status(register_response(payload));
  if (payload.is_response_error() || payload.get_command() == tlm::TLM_IGNORE_COMMAND) {
    return;
  }
  const std::span<std::uint8_t> data = data_of(payload);
  const std::uint64_t window = window_bytes(payload);
  sc_core::sc_time time = time_at(delay);
  for (std::size_t byte = 0; byte < data.size();) {
    std::uint64_t offset = payload.get_address() + byte % window;
    const Register name = register_at(offset);
    time = reserve(time);
    if (is_live(name)) {
      wait(delay_until(time));
    }
    bool is_written = false;
    do {
      if (is_enabled(payload, byte) && payload.is_write()) {
        bytes_[offset] = data[byte];
        is_written = true;
      } else if (is_enabled(payload, byte)) {
        data[byte] = bytes_[offset];
      }
      ++byte;
      ++offset;
    } while (byte < data.size() && byte % window != 0 && register_at(offset) == name);
    if (is_written) {
      take_write(name, time);
    }
  }
  delay = delay_until(time);
}

unsigned RegisterFile::transport_dbg(tlm::tlm_generic_payload& payload) {
  if (!payload.is_read() || payload.get_address() >= register_map_bytes) {
    return 0;
  }
  const auto offset = static_cast<unsigned>(payload.get_address());
  const unsigned bytes = std::min(payload.get_data_length(), register_map_bytes - offset);
  std::copy_n(&bytes_[offset], bytes, payload.get_data_ptr());
  return bytes;
}

sc_core::sc_time RegisterFile::reserve(const sc_core::sc_time& time) {
  const Cycles start = std::max(clock().edge_at(time), free_);
  free_ = start + access_cycles_;
  spend(State::Busy, clock().time_of(start), clock().time_of(free_));
  ++accesses_;
  return clock().time_of(free_);
}

void RegisterFile::take_write(Register name, const sc_core::sc_time& time) {
  if (name == Register::Acknowledge) {
    change_status(0, get(name) & (status::done | status::errors));
    set(name, 0);
  } else if (name == Register::InterruptEnable) {
    status_changed_.notify(sc_core::SC_ZERO_TIME);
  }
  for (const Listener& listener : listeners_) {
    listener(name, time);
  }
}

void RegisterFile::drive_interrupt() {
  const auto calls = [this](std::uint32_t enable, std::uint32_t cause) {
    return (get(Register::InterruptEnable) & enable) != 0 && (get(Register::Status) & cause) != 0;
  };
  interrupt.write(calls(HDSIM_INTERRUPT_DONE, status::done) ||
                  calls(HDSIM_INTERRUPT_AT_LIMIT, status::at_limit));
}

}  // namespace hdsim::models
