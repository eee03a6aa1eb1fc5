#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <systemc>
#include <tlm>

#include "models/common/protocol_monitor.hpp"

namespace hdsim::models {

/// Binds sockets, with a `ProtocolMonitor` between each pair if asked. Keep it as a member of the
/// module that does the binding, since it owns the monitors.
class Wiring {
 public:
  explicit Wiring(bool monitored) : monitored_(monitored) {}

  void bind(tlm::tlm_initiator_socket<>& initiator, tlm::tlm_target_socket<>& target,
            std::optional<BurstRules> rules = {});

 private:
  bool monitored_;
  std::vector<std::unique_ptr<ProtocolMonitor>> monitors_;
};

}  // namespace hdsim::models
