#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include <systemc>
#include <tlm>
#include <tlm_utils/peq_with_cb_and_phase.h>
#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include "models/common/clock.hpp"
#include "models/common/module.hpp"
#include "models/common/payload.hpp"
#include "models/common/sparse_memory.hpp"

// Initiators and targets to test the bus models against. They use none of those models' protocol
// code.
namespace hdsim::tests {

struct Access {
  bool write = false;
  std::uint64_t address = 0;
  std::vector<std::uint8_t> data;  ///< To write; for a read, replaced by what was read.
  sc_core::sc_time not_before{};
  sc_core::sc_time answered_at{};
  tlm::tlm_response_status status = tlm::TLM_INCOMPLETE_RESPONSE;
};

[[nodiscard]] Access read_of(std::uint64_t address, std::size_t bytes,
                             const sc_core::sc_time& not_before = {});
/// Writes bytes that depend on the address.
[[nodiscard]] Access write_of(std::uint64_t address, std::size_t bytes,
                              const sc_core::sc_time& not_before = {});

struct TrafficStyle {
  bool blocking = false;
  std::size_t outstanding = SIZE_MAX;
  /// Above zero, END_RESP follows BEGIN_RESP by this long, on the forward path.
  sc_core::sc_time response_hold{};
};

/// Plays a list of accesses in order, and notes how each was answered.
class Traffic : public sc_core::sc_module {
 public:
  tlm_utils::simple_initiator_socket<Traffic> socket{"socket"};
  std::vector<Access> accesses;

  Traffic(const sc_core::sc_module_name& name, std::vector<Access> script,
          const TrafficStyle& style = {});

  /// The edge of `clock` on which each access was answered.
  [[nodiscard]] std::vector<models::Cycles> answer_edges(const models::Clock& clock) const;

 private:
  SC_HAS_PROCESS(Traffic);

  void run();
  void note_answer(const tlm::tlm_generic_payload& payload, const sc_core::sc_time& time);
  tlm::tlm_sync_enum nb_transport_bw(tlm::tlm_generic_payload& payload, tlm::tlm_phase& phase,
                                     sc_core::sc_time& delay);
  void end_response(tlm::tlm_generic_payload& payload, const tlm::tlm_phase& phase);

  TrafficStyle style_;
  models::PayloadPool pool_;
  struct Flight {
    models::PayloadPool::Handle payload;
    Access* access;
  };
  std::vector<Flight> flights_;
  const tlm::tlm_generic_payload* requesting_ = nullptr;
  sc_core::sc_time request_ended_at_;
  sc_core::sc_event progress_;
  tlm_utils::peq_with_cb_and_phase<Traffic> held_{this, &Traffic::end_response};
};

/// The ways in which the base protocol lets a target answer.
enum class Answer {
  Pipelined,       ///< END_REQ on the return path, BEGIN_RESP later.
  LateEndRequest,  ///< Both on the backward path.
  NoEndRequest,    ///< Only BEGIN_RESP, on the backward path.
  ResponseOnReturn,
  Completed,
  BlockingOnly,  ///< The socket converts, and `b_transport` waits.
};

inline constexpr std::array all_answers{Answer::Pipelined,    Answer::LateEndRequest,
                                        Answer::NoEndRequest, Answer::ResponseOnReturn,
                                        Answer::Completed,    Answer::BlockingOnly};

/// A memory of 1 MiB that answers each request a fixed number of cycles after it.
class FixedLatencyMemory : public sc_core::sc_module {
 public:
  static constexpr std::uint64_t size_bytes = 1 << 20;

  tlm_utils::simple_target_socket<FixedLatencyMemory> socket{"socket"};

  FixedLatencyMemory(const sc_core::sc_module_name& name, const models::Clock& clock,
                     models::Cycles latency, Answer answer = Answer::Pipelined);

  void poke(std::uint64_t address, const std::vector<std::uint8_t>& data);
  [[nodiscard]] std::vector<std::uint8_t> peek(std::uint64_t address, std::size_t bytes);

 private:
  void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
  tlm::tlm_sync_enum nb_transport_fw(tlm::tlm_generic_payload& payload, tlm::tlm_phase& phase,
                                     sc_core::sc_time& delay);
  void send(tlm::tlm_generic_payload& payload, const tlm::tlm_phase& phase);

  models::Clock clock_;
  models::Cycles latency_;
  Answer answer_;
  models::SparseMemory contents_{size_bytes};
  tlm_utils::peq_with_cb_and_phase<FixedLatencyMemory> due_{this, &FixedLatencyMemory::send};
};

/// A module whose one thread runs a function.
class Script : public models::Module {
 public:
  Script(const sc_core::sc_module_name& name, const models::Clock& clock,
         std::function<void(Script&)> body);

 private:
  SC_HAS_PROCESS(Script);
  void run() { body_(*this); }

  std::function<void(Script&)> body_;
};

/// A `Script` with a socket to send through.
class Sender : public Script {
 public:
  tlm_utils::simple_initiator_socket<Sender> socket{"socket"};

  Sender(const sc_core::sc_module_name& name, const models::Clock& clock,
         const std::function<void(Sender&)>& body)
      : Script(name, clock, [this, body](Script& /*self*/) { body(*this); }) {}
};

/// Runs `check` in a simulation of its own for each of several global quanta, from none to one that
/// outlasts the test.
void at_several_quanta(const std::function<void()>& check);

/// The total of a module's counters of that name.
[[nodiscard]] std::uint64_t count_of(const models::Module& module, std::string_view action);

}  // namespace hdsim::tests
