#pragma once

#include <cstddef>
#include <vector>

#include <systemc>
#include <tlm>
#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

namespace hdsim::models {

/// Chains the stages that a command uses. It is only wires, so it takes no time.
class StreamSwitch : public sc_core::sc_module {
 public:
  sc_core::sc_vector<tlm_utils::simple_target_socket_tagged<StreamSwitch>> inputs;
  sc_core::sc_vector<tlm_utils::simple_initiator_socket<StreamSwitch>> outputs;

  StreamSwitch(const sc_core::sc_module_name& name, std::size_t ports)
      : sc_module(name), inputs("inputs", ports), outputs("outputs", ports), routes_(ports) {
    for (std::size_t port = 0; port < ports; ++port) {
      inputs[port].register_b_transport(this, &StreamSwitch::b_transport, static_cast<int>(port));
    }
  }

  void connect(std::size_t input, std::size_t output) { routes_[input] = output; }

 private:
  void b_transport(int input, tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
    outputs[routes_[static_cast<std::size_t>(input)]]->b_transport(payload, delay);
  }

  std::vector<std::size_t> routes_;
};

}  // namespace hdsim::models
