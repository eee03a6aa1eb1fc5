#pragma once

#include <cstdint>
#include <exception>
#include <functional>

#include <systemc>
#include <tlm>
#include <tlm_utils/simple_initiator_socket.h>

#include "models/accelerator/registers.hpp"
#include "platforms/memory_map.hpp"

namespace hdsim::platforms {

/// A command and the registers that go with it.
struct Request {
  models::Command command = models::Command::Infer;
  std::uint32_t options = 0;
  Region source{};
  Region destination{};
  std::uint64_t first = 0;
  std::uint64_t count = 0;
  std::uint64_t batch = 0;
};

/// The processor that drives the accelerator. Its own work takes no time and no energy.
class Host : public sc_core::sc_module {
 public:
  tlm_utils::simple_initiator_socket<Host> bus{"bus"};
  sc_core::sc_in<bool> interrupt{"interrupt"};

  explicit Host(const sc_core::sc_module_name& name);

  /// Runs the simulation, with `program` as the host's thread. Rethrows what that throws.
  void run(std::function<void()> program);

  // The program calls the rest.

  void write(models::Register name, std::uint64_t value);
  void begin(const Request& request);
  /// Waits for the interrupt and acknowledges it. Returns the status, and throws if it is an error.
  std::uint32_t finish();
  std::uint32_t execute(const Request& request);
  void sleep_until(const sc_core::sc_time& time);

 private:
  SC_HAS_PROCESS(Host);

  void run_program();
  void access(tlm::tlm_command command, models::Register name, std::uint32_t& value);

  std::function<void()> program_;
  bool program_ended_ = false;
  std::exception_ptr failure_;
};

}  // namespace hdsim::platforms
