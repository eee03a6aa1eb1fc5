#pragma once

#include <memory>
#include <vector>

#include <systemc>
#include <tlm>

namespace hdsim::models {

/// Binds sockets, with a `ProtocolMonitor` between each pair if asked. Keep it as a member of the
/// module that does the binding, since it owns the monitors.
class Wiring {
 public:
  explicit Wiring(bool monitored) : monitored_(monitored) {}

  void bind(tlm::tlm_initiator_socket<>& initiator, tlm::tlm_target_socket<>& target);

 private:
  bool monitored_;
  std::vector<std::unique_ptr<sc_core::sc_module>> monitors_;
};

}  // namespace hdsim::models
