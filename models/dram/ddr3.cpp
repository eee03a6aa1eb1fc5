#include "models/dram/ddr3.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace hdsim::models {

namespace {

Action ddr_command(const DdrConfig& config, Operation operation, std::uint64_t cycles) {
  const double duration_ps = static_cast<double>(cycles) * 1e6 / config.clock_mhz;
  return actions::ddr(operation, config.bus_bits,
                      static_cast<std::uint64_t>(std::llround(duration_ps)));
}

}  // namespace

Ddr3::Ddr3(const sc_core::sc_module_name& name, const DdrConfig& config)
    : Module(name, Clock(config.clock_mhz), Role::Transport),
      config_(config),
      contents_(config.capacity_bytes()),
      controller_(config),
      activates_(
          counter("activate", ddr_command(config, Operation::DdrActivate, config.timing.ras))),
      precharges_(
          counter("precharge", ddr_command(config, Operation::DdrPrecharge, config.timing.rp))),
      reads_(counter("read", ddr_command(config, Operation::DdrRead, DdrConfig::burst_cycles))),
      writes_(counter("write", ddr_command(config, Operation::DdrWrite, DdrConfig::burst_cycles))) {
  socket.register_b_transport(this, &Ddr3::b_transport);
  socket.register_nb_transport_fw(this, &Ddr3::nb_transport_fw);
  socket.register_transport_dbg(this, &Ddr3::transport_dbg);
  SC_METHOD(serve);
  sensitive << service_due_;
  dont_initialize();
}

void Ddr3::b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  if (!contents_.access(payload)) {
    return;
  }
  const std::uint64_t ticket = enqueue(payload, clock().edge_at(time_at(delay)));
  while (const std::optional<DdrCompletion> done = controller_.run_until(DdrController::never)) {
    finish(*done);
    if (done->ticket == ticket) {
      delay = delay_until(clock().time_of(done->end));
      break;
    }
  }
  schedule_service();
}

tlm::tlm_sync_enum Ddr3::nb_transport_fw(tlm::tlm_generic_payload& payload, tlm::tlm_phase& phase,
                                         sc_core::sc_time& delay) {
  if (phase == tlm::END_RESP) {
    end_response(time_at(delay));
    service_due_.notify(delay);
    return tlm::TLM_COMPLETED;
  }
  if (phase != tlm::BEGIN_REQ) {
    return tlm::TLM_ACCEPTED;
  }
  payload.acquire();
  const Cycles arrival = clock().edge_at(time_at(delay));
  if (!has_room()) {
    stalled_ = {.payload = &payload, .edge = arrival};
    return tlm::TLM_ACCEPTED;
  }
  admit(payload, arrival);
  schedule_service();
  phase = tlm::END_REQ;
  return tlm::TLM_UPDATED;
}

unsigned Ddr3::transport_dbg(tlm::tlm_generic_payload& payload) {
  return contents_.access_debug(payload);
}

std::uint64_t Ddr3::enqueue(const tlm::tlm_generic_payload& payload, Cycles arrival) {
  return controller_.enqueue({.write = payload.is_write(),
                              .address = payload.get_address(),
                              .bytes = payload.get_data_length(),
                              .arrival = arrival});
}

void Ddr3::finish(const DdrCompletion& completion) {
  const DdrRequest& request = completion.request;
  bytes_moved_ += request.bytes;
  (request.write ? writes_ : reads_) += completion.bursts;
  activates_ += completion.activates;
  precharges_ += completion.activates;  // Each row that is opened is closed once.

  // The memory is busy while it has a request, and an older one may still be queued.
  const Cycles since =
      queued_.empty() ? request.arrival : std::min(request.arrival, queued_.front().edge);
  spend(State::Busy, clock().time_of(std::max(since, booked_until_)),
        clock().time_of(completion.end));
  booked_until_ = completion.end;

  const auto queued = std::ranges::find(queued_, completion.ticket, &Transaction::ticket);
  if (queued != queued_.end()) {
    served_.push_back({.payload = queued->payload, .edge = completion.end});
    queued_.erase(queued);
  }
}

// Data moves on admission, so the scheduler's reordering never changes what a read returns.
void Ddr3::admit(tlm::tlm_generic_payload& payload, Cycles arrival) {
  if (contents_.access(payload)) {
    queued_.push_back({&payload, enqueue(payload, arrival), arrival});
  } else {
    served_.push_back({.payload = &payload, .edge = arrival});
  }
}

void Ddr3::serve() {
  // A request that arrives from now on cannot have a command before the edge after this one.
  const Cycles edge = clock().edge_at(sc_core::sc_time_stamp());
  while (const std::optional<DdrCompletion> done = controller_.run_until(edge)) {
    finish(*done);
  }
  send_responses();
  admit_stalled();
  schedule_service();
}

void Ddr3::admit_stalled() {
  if (stalled_.payload == nullptr || !has_room()) {
    return;
  }
  tlm::tlm_generic_payload& payload = *stalled_.payload;
  const Cycles arrival = std::max(stalled_.edge, clock().edge_at(response_ended_at_));
  stalled_ = {};
  admit(payload, arrival);
  tlm::tlm_phase phase = tlm::END_REQ;
  sc_core::sc_time delay = delay_until(clock().time_of(arrival));
  socket->nb_transport_bw(payload, phase, delay);
}

void Ddr3::send_responses() {
  while (!served_.empty() && !responding_ &&
         clock().time_of(served_.front().edge) <= sc_core::sc_time_stamp()) {
    tlm::tlm_phase phase = tlm::BEGIN_RESP;
    sc_core::sc_time delay = delay_until(response_ended_at_);
    responding_ = true;
    if (socket->nb_transport_bw(*served_.front().payload, phase, delay) != tlm::TLM_ACCEPTED) {
      end_response(time_at(delay));
    }
  }
}

void Ddr3::end_response(const sc_core::sc_time& time) {
  served_.front().payload->release();
  served_.pop_front();
  responding_ = false;
  response_ended_at_ = time;
}

// The controller runs only when a response could be due, rather than on each command.
void Ddr3::schedule_service() {
  Cycles due = controller_.earliest_end();
  if (!served_.empty() && !responding_) {
    due = std::min(due, served_.front().edge);
  }
  if (due != DdrController::never) {
    service_due_.notify(delay_until(clock().time_of(due)));
  }
}

}  // namespace hdsim::models
