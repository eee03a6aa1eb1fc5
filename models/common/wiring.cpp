#include "models/common/wiring.hpp"

#include <utility>

namespace hdsim::models {

void Wiring::bind(tlm::tlm_initiator_socket<>& initiator, tlm::tlm_target_socket<>& target,
                  std::optional<BurstRules> rules) {
  if (!monitored_) {
    initiator.bind(target);
    return;
  }
  auto monitor = std::make_unique<ProtocolMonitor>(sc_core::sc_gen_unique_name("monitor"),
                                                   target.name(), rules);
  initiator.bind(monitor->input);
  monitor->output.bind(target);
  monitors_.push_back(std::move(monitor));
}

}  // namespace hdsim::models
