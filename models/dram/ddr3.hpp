#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include <systemc>
#include <tlm>
#include <tlm_utils/simple_target_socket.h>

#include "models/common/module.hpp"
#include "models/common/sparse_memory.hpp"
#include "models/dram/config.hpp"
#include "models/dram/ddr_controller.hpp"

namespace hdsim::models {

/// A DDR3 memory from address zero. Blocking and four-phase transport share one `DdrController`;
/// debug transport takes no time and counts nothing. It grants no DMI, which would bypass both.
class Ddr3 : public Module {
 public:
  tlm_utils::simple_target_socket<Ddr3> socket{"socket"};

  Ddr3(const sc_core::sc_module_name& name, const DdrConfig& config);

  /// The bytes of all reads and writes so far.
  [[nodiscard]] std::uint64_t bytes_moved() const { return bytes_moved_; }

 private:
  SC_HAS_PROCESS(Ddr3);

  struct Transaction {
    tlm::tlm_generic_payload* payload = nullptr;
    std::uint64_t ticket = 0;
    Cycles edge = 0;  ///< Of its arrival; once it is served, of its response.
  };

  void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
  tlm::tlm_sync_enum nb_transport_fw(tlm::tlm_generic_payload& payload, tlm::tlm_phase& phase,
                                     sc_core::sc_time& delay);
  unsigned transport_dbg(tlm::tlm_generic_payload& payload);

  /// Hands a transaction to the controller, and returns its ticket.
  std::uint64_t enqueue(const tlm::tlm_generic_payload& payload, Cycles arrival);
  /// Counts a completed request and, if it is a four-phase one, queues its response.
  void finish(const DdrCompletion& completion);
  void admit(tlm::tlm_generic_payload& payload, Cycles arrival);
  void serve();
  void admit_stalled();
  void send_responses();
  void end_response(const sc_core::sc_time& time);
  void schedule_service();
  [[nodiscard]] bool has_room() const {
    return queued_.size() + served_.size() < config_.queue_depth;
  }

  DdrConfig config_;
  SparseMemory contents_;
  DdrController controller_;
  Transaction stalled_;  ///< Found the queue full, and awaits END_REQ.
  std::vector<Transaction> queued_;
  std::deque<Transaction> served_;
  bool responding_ = false;  ///< The first of `served_` awaits END_RESP.
  sc_core::sc_time response_ended_at_;
  sc_core::sc_event service_due_;
  Cycles booked_until_ = 0;
  std::uint64_t bytes_moved_ = 0;
  std::uint64_t& activates_;
  std::uint64_t& precharges_;
  std::uint64_t& reads_;
  std::uint64_t& writes_;
};

}  // namespace hdsim::models
