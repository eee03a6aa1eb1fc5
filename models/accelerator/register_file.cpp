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
  if (payload.is_write() && address < first_writable_offset) {
    return tlm::TLM_COMMAND_ERROR_RESPONSE;
  }
  return tlm::TLM_OK_RESPONSE;
}

}  // namespace

RegisterFile::RegisterFile(const sc_core::sc_module_name& name, const Clock& clock,
                           Cycles access_cycles, Listener written)
    : Module(name, clock),
      access_cycles_(access_cycles),
      written_(std::move(written)),
      accesses_(counter("access", actions::latch(std::uint64_t{8} * register_bytes))) {
  socket.register_b_transport(this, &RegisterFile::b_transport);
  socket.register_transport_dbg(this, &RegisterFile::transport_dbg);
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

void RegisterFile::b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  payload.set_response_status(register_response(payload));
  if (payload.is_response_error() || payload.get_command() == tlm::TLM_IGNORE_COMMAND) {
    return;
  }
  const std::span<std::uint8_t> data = data_of(payload);
  const std::uint64_t window = window_bytes(payload);
  sc_core::sc_time time = time_at(delay);
  bool changed = false;
  for (std::size_t byte = 0; byte < data.size(); ++byte) {
    const std::uint64_t offset = payload.get_address() + byte % window;
    if (is_enabled(payload, byte)) {
      changed = payload.is_write();
      if (changed) {
        bytes_[offset] = data[byte];
      } else {
        data[byte] = bytes_[offset];
      }
    }
    const bool leaves_register =
        (offset + 1) % register_bytes == 0 || (byte + 1) % window == 0 || byte + 1 == data.size();
    if (leaves_register) {
      time = reserve(time);
      if (std::exchange(changed, false)) {
        written_(static_cast<Register>(offset - offset % register_bytes), time);
      }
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

}  // namespace hdsim::models
