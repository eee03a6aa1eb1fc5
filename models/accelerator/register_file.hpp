#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include <systemc>
#include <tlm>
#include <tlm_utils/simple_target_socket.h>

#include "models/accelerator/registers.hpp"
#include "models/common/module.hpp"

namespace hdsim::models {

/// The registers as the host sees them. It follows the base protocol, with byte enables and
/// streaming. Debug transport only reads. The interrupt follows `Register::Status`.
class RegisterFile : public Module {
 public:
  /// Told of each register that the host has written, and of the time at which the write ended.
  using Listener = std::function<void(Register, const sc_core::sc_time&)>;

  tlm_utils::simple_target_socket<RegisterFile> socket{"socket"};
  sc_core::sc_out<bool> interrupt{"interrupt"};

  RegisterFile(const sc_core::sc_module_name& name, const Clock& clock, Cycles access_cycles);

  void listen(Listener listener) { listeners_.push_back(std::move(listener)); }

  [[nodiscard]] std::uint32_t get(Register name) const;
  [[nodiscard]] std::uint64_t get_address(Register low_half) const;
  void set(Register name, std::uint64_t value);
  void change_status(std::uint32_t raise, std::uint32_t lower);

 private:
  SC_HAS_PROCESS(RegisterFile);

  void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
  unsigned transport_dbg(tlm::tlm_generic_payload& payload);
  /// Takes the time of one register's access, and returns its end.
  sc_core::sc_time reserve(const sc_core::sc_time& time);
  void take_write(Register name, const sc_core::sc_time& time);
  void drive_interrupt();

  Cycles access_cycles_;
  std::vector<Listener> listeners_;
  sc_core::sc_event status_changed_;
  std::array<std::uint8_t, register_map_bytes> bytes_{};
  Cycles free_ = 0;
  std::uint64_t& accesses_;
};

}  // namespace hdsim::models
