#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <vector>

#include <systemc>
#include <tlm>
#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include "models/bus/config.hpp"
#include "models/common/module.hpp"

namespace hdsim::models {

/// A split-transaction bus by which several initiators share one memory port. Requests and write
/// data take one channel, granted round-robin; responses and read data take the other.
class Interconnect : public Module {
 public:
  /// Bind one initiator to each.
  sc_core::sc_vector<tlm_utils::simple_target_socket_tagged<Interconnect>> inputs;
  tlm_utils::simple_initiator_socket<Interconnect> output{"output"};

  Interconnect(const sc_core::sc_module_name& name, const Clock& clock,
               const InterconnectConfig& config, std::size_t initiators);

 private:
  SC_HAS_PROCESS(Interconnect);

  /// A transaction that waits for a channel, and the first edge on which it may have it.
  struct Waiting {
    tlm::tlm_generic_payload* payload = nullptr;
    Cycles ready = 0;
  };
  struct Route {
    const tlm::tlm_generic_payload* payload;
    std::size_t input;
  };
  /// One direction of the bus.
  struct Channel {
    tlm::tlm_command carries_data_of;
    Cycles free = 0;
    tlm::tlm_generic_payload* open = nullptr;  ///< Sent on, and not yet accepted.
    sc_core::sc_time accepted_at{};
  };

  void b_transport(int input, tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
  tlm::tlm_sync_enum nb_transport_fw(int input, tlm::tlm_generic_payload& payload,
                                     tlm::tlm_phase& phase, sc_core::sc_time& delay);
  tlm::tlm_sync_enum nb_transport_bw(tlm::tlm_generic_payload& payload, tlm::tlm_phase& phase,
                                     sc_core::sc_time& delay);
  unsigned transport_dbg(int input, tlm::tlm_generic_payload& payload);

  void arbitrate();
  void schedule_arbitration();
  void grant(std::size_t input, Cycles edge);
  void end_request(const sc_core::sc_time& time);
  void queue_response(tlm::tlm_generic_payload& payload, const sc_core::sc_time& time);
  void send_responses();
  void end_response(const sc_core::sc_time& time);
  /// Occupies `channel` from the edge `ready` or when it is free. Returns the time of arrival.
  sc_core::sc_time cross(Channel& channel, const tlm::tlm_generic_payload& payload, Cycles ready);

  InterconnectConfig config_;
  Channel request_channel_{tlm::TLM_WRITE_COMMAND};
  Channel response_channel_{tlm::TLM_READ_COMMAND};
  std::vector<Waiting> requests_;  ///< The exclusion rule allows each input one.
  std::deque<Waiting> responses_;
  std::vector<Route> routes_;
  std::size_t first_in_turn_ = 0;
  sc_core::sc_event can_grant_;
  sc_core::sc_event can_respond_;
  Cycles booked_until_ = 0;
  std::uint64_t& addresses_;
  std::uint64_t& beats_;
};

}  // namespace hdsim::models
