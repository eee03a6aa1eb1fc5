#pragma once

#include <array>
#include <cstdint>
#include <functional>

#include <systemc>
#include <tlm>
#include <tlm_utils/simple_target_socket.h>

#include "models/accelerator/registers.hpp"
#include "models/common/module.hpp"

namespace hdsim::models {

/// The registers as the host sees them. It follows the base protocol, with byte enables and
/// streaming. Debug transport only reads.
class RegisterFile : public Module {
 public:
  /// Told of each register that the host has written, and of the time at which the write ended.
  using Listener = std::function<void(Register, const sc_core::sc_time&)>;

  tlm_utils::simple_target_socket<RegisterFile> socket{"socket"};

  RegisterFile(const sc_core::sc_module_name& name, const Clock& clock, Cycles access_cycles,
               Listener written);

  [[nodiscard]] std::uint32_t get(Register name) const;
  [[nodiscard]] std::uint64_t get_address(Register low_half) const;
  void set(Register name, std::uint64_t value);

 private:
  void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
  unsigned transport_dbg(tlm::tlm_generic_payload& payload);
  /// Takes the time of one register's access, and returns its end.
  sc_core::sc_time reserve(const sc_core::sc_time& time);

  Cycles access_cycles_;
  Listener written_;
  std::array<std::uint8_t, register_map_bytes> bytes_{};
  Cycles free_ = 0;
  std::uint64_t& accesses_;
};

}  // namespace hdsim::models
