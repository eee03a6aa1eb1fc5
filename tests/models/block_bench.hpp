#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include <doctest/doctest.h>
#include <systemc>
#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include "core/random.hpp"
#include "models/common/payload.hpp"
#include "models/common/wiring.hpp"
#include "tests/models/simulation.hpp"
#include "tests/models/traffic.hpp"

// What stands around one block on its test bench. It knows only the plain generic payload.
namespace hdsim::tests {

using Bytes = std::vector<std::uint8_t>;

inline Bytes random_bytes(std::size_t count, std::uint64_t index) {
  RandomStream random(index, "bytes");
  Bytes bytes(count);
  for (std::uint8_t& byte : bytes) {
    byte = static_cast<std::uint8_t>(random.below(256));
  }
  return bytes;
}

inline int bit_at(const Bytes& bytes, std::size_t index) {
  return (bytes[index / 8] >> (index % 8)) & 1;
}

inline int bits_apart(const Bytes& left, const Bytes& right) {
  int count = 0;
  for (std::size_t index = 0; index < 8 * left.size(); ++index) {
    count += bit_at(left, index) ^ bit_at(right, index);
  }
  return count;
}

/// So many cycles of the default clock.
inline sc_core::sc_time after_cycles(double count) { return {5 * count, sc_core::SC_NS}; }

/// An initiator that waits out each access, behind a protocol monitor.
struct Client : sc_core::sc_module {
  tlm_utils::simple_initiator_socket<Client> socket{"socket"};
  models::Wiring wiring{true};

  explicit Client(const sc_core::sc_module_name& name) : sc_module(name) {}

  template <typename Target>
  void bind(Target& target) {
    wiring.bind(socket, target);
  }

  tlm::tlm_response_status transport(tlm::tlm_command command, std::uint64_t address, Bytes& data) {
    tlm::tlm_generic_payload payload;
    models::prepare_read(payload, address, data);
    payload.set_command(command);
    sc_core::sc_time delay;
    socket->b_transport(payload, delay);
    wait(delay);
    return payload.get_response_status();
  }
  void write(std::uint64_t address, Bytes data) {
    CHECK(transport(tlm::TLM_WRITE_COMMAND, address, data) == tlm::TLM_OK_RESPONSE);
  }
  Bytes read(std::uint64_t address, std::size_t count) {
    Bytes data(count);
    CHECK(transport(tlm::TLM_READ_COMMAND, address, data) == tlm::TLM_OK_RESPONSE);
    return data;
  }
};

/// Takes records at once, and notes when each came.
struct RecordSink : sc_core::sc_module {
  tlm_utils::simple_target_socket<RecordSink> socket{"socket"};
  std::vector<Bytes> records;
  std::vector<sc_core::sc_time> times;

  explicit RecordSink(const sc_core::sc_module_name& name) : sc_module(name) {
    socket.register_b_transport(this, &RecordSink::take);
  }

  void take(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
    records.emplace_back(payload.get_data_ptr(),
                         payload.get_data_ptr() + payload.get_data_length());
    times.push_back(sc_core::sc_time_stamp() + delay);
    payload.set_response_status(tlm::TLM_OK_RESPONSE);
  }
};

/// Runs the simulation with `script` as a thread, which must reach its end.
inline void run_script(const std::function<void()>& script) {
  bool ended = false;
  const sc_core::sc_event never;
  sc_core::sc_spawn([&] {
    script();
    ended = true;
    sc_core::wait(never);
  });
  sc_core::sc_start();
  CHECK(ended);
}

}  // namespace hdsim::tests
