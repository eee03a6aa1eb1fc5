#pragma once

#include <cstddef>
#include <deque>

#include <systemc>
#include <tlm>

#include "models/common/payload.hpp"

namespace hdsim::models {

/// The initiator's half of the four-phase base protocol, for a module with several bursts in
/// flight. Bursts are sent in order, may be answered in any order, and are retired in order.
class BurstPort : public sc_core::sc_module, private tlm::tlm_bw_transport_if<> {
 public:
  struct Burst {
    PayloadPool::Handle payload;
    sc_core::sc_time time;  ///< The earliest start; once answered, the time of the response.
    bool answered = false;
  };

  /// Takes over the backward path of `socket`.
  BurstPort(const sc_core::sc_module_name& name, tlm::tlm_initiator_socket<>& socket);

  /// Queues a burst that starts at `time` or, if the one before is still being requested, after it.
  void submit(PayloadPool::Handle payload, const sc_core::sc_time& time);
  /// Suspends the calling thread until the oldest burst is answered, and hands it back.
  [[nodiscard]] Burst retire();
  /// The bursts submitted and not yet retired.
  [[nodiscard]] std::size_t in_flight() const { return bursts_.size(); }

 private:
  SC_HAS_PROCESS(BurstPort);

  void send_requests();
  void end_request(const sc_core::sc_time& time);
  void take_response(const tlm::tlm_generic_payload& payload, const sc_core::sc_time& time);

  tlm::tlm_sync_enum nb_transport_bw(tlm::tlm_generic_payload& payload, tlm::tlm_phase& phase,
                                     sc_core::sc_time& delay) override;
  void invalidate_direct_mem_ptr(sc_dt::uint64 /*start*/, sc_dt::uint64 /*end*/) override {}

  tlm::tlm_initiator_socket<>& socket_;
  std::deque<Burst> bursts_;
  std::size_t unsent_ = 0;                                ///< At the back of `bursts_`.
  const tlm::tlm_generic_payload* requesting_ = nullptr;  ///< Awaits END_REQ.
  sc_core::sc_time request_ended_at_;
  sc_core::sc_event can_send_;
  sc_core::sc_event answered_;
};

}  // namespace hdsim::models
