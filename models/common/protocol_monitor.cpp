#include "models/common/protocol_monitor.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include <fmt/format.h>

#include "models/common/clock.hpp"

namespace hdsim::models {

ProtocolMonitor::ProtocolMonitor(const sc_core::sc_module_name& name, std::string link,
                                 std::optional<BurstRules> rules)
    : sc_module(name), link_(std::move(link)), rules_(rules) {
  input.bind(static_cast<tlm::tlm_fw_transport_if<>&>(*this));
  output.bind(static_cast<tlm::tlm_bw_transport_if<>&>(*this));
}

void ProtocolMonitor::b_transport(Payload& payload, sc_core::sc_time& delay) {
  expect(sc_core::sc_get_current_process_handle().proc_kind() != sc_core::SC_METHOD_PROC_,
         "b_transport was called from a method process");
  open(payload, time_at(delay));
  const Open request = open_.at(&payload);
  output->b_transport(payload, delay);
  open_.erase(&payload);
  expect(time_at(delay) >= request.time, "time ran backwards within a transaction");
  check_response(payload, request);
}

tlm::tlm_sync_enum ProtocolMonitor::nb_transport_fw(Payload& payload, tlm::tlm_phase& phase,
                                                    sc_core::sc_time& delay) {
  const tlm::tlm_phase sent = phase;
  const sc_core::sc_time sent_delay = delay;
  check_managed(payload);
  advance(payload, phase, true, time_at(delay));
  const tlm::tlm_sync_enum status = output->nb_transport_fw(payload, phase, delay);
  if (status == tlm::TLM_ACCEPTED) {
    expect(phase == sent && delay == sent_delay, "TLM_ACCEPTED came with a changed phase or delay");
  } else if (status == tlm::TLM_UPDATED) {
    advance(payload, phase, false, time_at(delay));
  } else if (sent != tlm::END_RESP) {
    complete(payload, time_at(delay));
  }
  return status;
}

tlm::tlm_sync_enum ProtocolMonitor::nb_transport_bw(Payload& payload, tlm::tlm_phase& phase,
                                                    sc_core::sc_time& delay) {
  const tlm::tlm_phase sent = phase;
  const sc_core::sc_time sent_delay = delay;
  check_managed(payload);
  advance(payload, phase, false, time_at(delay));
  const tlm::tlm_sync_enum status = input->nb_transport_bw(payload, phase, delay);
  if (status == tlm::TLM_ACCEPTED) {
    expect(phase == sent && delay == sent_delay, "TLM_ACCEPTED came with a changed phase or delay");
  } else {
    advance(payload, status == tlm::TLM_UPDATED ? phase : tlm::tlm_phase(tlm::END_RESP), true,
            time_at(delay));
  }
  return status;
}

unsigned ProtocolMonitor::transport_dbg(Payload& payload) {
  const unsigned moved = output->transport_dbg(payload);
  expect(moved <= payload.get_data_length(), "transport_dbg moved more than it was asked to");
  return moved;
}

bool ProtocolMonitor::get_direct_mem_ptr(Payload& payload, tlm::tlm_dmi& dmi) {
  return output->get_direct_mem_ptr(payload, dmi);
}

void ProtocolMonitor::invalidate_direct_mem_ptr(sc_dt::uint64 start, sc_dt::uint64 end) {
  input->invalidate_direct_mem_ptr(start, end);
}

void ProtocolMonitor::end_of_simulation() {
  expect(open_.empty(), "the simulation stopped with a transaction in flight");
}

void ProtocolMonitor::open(const Payload& payload, const sc_core::sc_time& time) {
  if (payload.is_read() || payload.is_write()) {
    expect(payload.get_data_ptr() != nullptr && payload.get_data_length() > 0,
           "a request has no data");
    expect(payload.get_streaming_width() > 0, "a request has a streaming width of zero");
    expect(payload.get_byte_enable_ptr() == nullptr || payload.get_byte_enable_length() > 0,
           "a request has byte enables of length zero");
  }
  expect(payload.get_response_status() == tlm::TLM_INCOMPLETE_RESPONSE,
         "a request's response status was not reset");
  expect(!payload.is_dmi_allowed(), "a request's DMI hint was not reset");
  if (rules_) {
    check_burst(payload, *rules_);
  }
  const Open request{payload.get_command(), payload.get_data_ptr(), payload.get_data_length(),
                     tlm::BEGIN_REQ, time};
  expect(open_.insert_or_assign(&payload, request).second,
         "a payload was sent again while in flight");
}

void ProtocolMonitor::check_managed(const Payload& payload) const {
  expect(payload.has_mm() && payload.get_ref_count() > 0,
         "a non-blocking transaction has no memory manager or no reference");
}

void ProtocolMonitor::check_burst(const Payload& payload, const BurstRules& rules) const {
  constexpr std::uint64_t page_bytes = 4096;
  const std::uint64_t address = payload.get_address();
  const std::uint64_t length = payload.get_data_length();
  expect(address % page_bytes + length <= page_bytes, "a burst crosses a boundary of 4 KiB");
  expect(address % std::min(std::bit_ceil(length),
                            rules.power_of_two ? page_bytes : rules.beat_bytes) ==
             0,
         "a burst is not aligned");
  expect(!rules.power_of_two || std::has_single_bit(length), "a burst's length is no power of two");
  expect(payload.get_ref_count() <= 1, "a request comes with more than one reference");
}

void ProtocolMonitor::check_response(const Payload& payload, const Open& request) const {
  expect(payload.get_response_status() != tlm::TLM_INCOMPLETE_RESPONSE,
         "a response has no response status");
  expect(payload.get_command() == request.command && payload.get_data_ptr() == request.data &&
             payload.get_data_length() == request.length,
         "the command, data pointer or length changed in flight");
}

void ProtocolMonitor::advance(const Payload& payload, const tlm::tlm_phase& phase,
                              bool from_initiator, const sc_core::sc_time& time) {
  if (phase > tlm::END_RESP) {
    return;  // The base protocol lets extended phases pass, provided that they can be ignored.
  }
  expect(from_initiator == (phase == tlm::BEGIN_REQ || phase == tlm::END_RESP),
         "a phase came from the wrong side");
  if (phase == tlm::BEGIN_REQ) {
    open(payload, time);
    take(request_, payload, time, "BEGIN_REQ came before the previous request's END_REQ");
    return;
  }
  const auto found = open_.find(&payload);
  if (found == open_.end()) {
    expect(false, "a phase came for a transaction that is not in flight");
    return;
  }
  Open& transaction = found->second;
  expect(phase > transaction.phase && (phase != tlm::END_RESP || response_.holder == &payload),
         "a phase came out of order");
  expect(time >= transaction.time, "time ran backwards within a transaction");
  transaction.phase = phase;
  transaction.time = time;

  if (request_.holder == &payload) {
    request_ = {nullptr, time};  // BEGIN_RESP implies END_REQ.
  }
  if (phase == tlm::BEGIN_RESP) {
    check_response(payload, transaction);
    take(response_, payload, time, "BEGIN_RESP came before the previous response's END_RESP");
  } else if (phase == tlm::END_RESP) {
    response_ = {nullptr, time};
    open_.erase(found);
  }
}

void ProtocolMonitor::complete(const Payload& payload, const sc_core::sc_time& time) {
  advance(payload, tlm::BEGIN_RESP, false, time);
  advance(payload, tlm::END_RESP, true, time);
}

void ProtocolMonitor::take(Exclusion& rule, const Payload& payload, const sc_core::sc_time& time,
                           std::string_view breach) const {
  expect(rule.holder == nullptr && time >= rule.released_at, breach);
  rule.holder = &payload;
}

void ProtocolMonitor::expect(bool holds, std::string_view breach) const {
  if (!holds) {
    SC_REPORT_ERROR(report_type, fmt::format("at {}: {}", link_, breach).c_str());
  }
}

}  // namespace hdsim::models
