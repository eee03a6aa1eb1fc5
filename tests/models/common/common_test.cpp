#include <algorithm>
#include <array>
#include <sstream>

#include <doctest/doctest.h>

#include "models/common/stream_fifo.hpp"
#include "models/common/wiring.hpp"
#include "tests/models/simulation.hpp"
#include "tests/models/traffic.hpp"

namespace hdsim::tests {
namespace {

using models::Cycles;
using models::State;

TEST_CASE("a 173 MHz clock does not drift") {
  in_simulation([] {
    const models::Clock clock(173);
    CHECK(clock.time_of(173'000'000ULL * 3600) == sc_core::sc_time(3600, sc_core::SC_SEC));
    const sc_core::sc_time tick = sc_core::sc_get_time_resolution();
    for (const Cycles edge : {1ULL, 2ULL, 172ULL, 173ULL, 999'999'999'999ULL}) {
      CHECK(clock.edge_at(clock.time_of(edge)) == edge);
      CHECK(clock.edge_at(clock.time_of(edge) - tick) == edge);
      CHECK(clock.edge_after(clock.time_of(edge)) == edge + 1);
    }
    CHECK_THROWS_AS(models::Clock(0), std::invalid_argument);
  });
}

TEST_CASE("times hold at another resolution than the picosecond") {
  in_simulation([] {
    sc_core::sc_set_time_resolution(1, sc_core::SC_FS);
    CHECK(models::picoseconds(models::Clock(173).time_of(173)) == 1'000'000);
  });
}

TEST_CASE("a FIFO stalls a producer and a consumer as they would in lockstep") {
  // The producer takes 3 cycles a packet. The consumer takes 10, and then nothing.
  at_several_quanta([] {
    const models::Clock clock(173);
    models::StreamFifo fifo("fifo", 2);
    std::vector<Cycles> sent;
    std::vector<Cycles> received;
    Sender producer("producer", clock, [&](Sender& self) {
      models::LocalTime time(self);
      tlm::tlm_generic_payload payload;
      for (std::uint8_t index = 0; index < 6; ++index) {
        time.work(3);
        models::prepare_write(payload, index, {&index, 1});
        time.transport(self.socket, payload, State::Blocked);
        sent.push_back(clock.edge_at(time.now()));
        time.keep_quantum();
      }
    });
    const Script consumer("consumer", clock, [&](Script& self) {
      models::LocalTime time(self);
      for (std::uint8_t index = 0; index < 6; ++index) {
        CHECK(fifo.front(time).bytes == std::vector{index});
        received.push_back(clock.edge_at(time.now()));
        time.work(index < 2 ? 10 : 0);
        fifo.pop(time);
        time.keep_quantum();
      }
    });
    models::Wiring wiring(true);
    wiring.bind(producer.socket, fifo.socket);
    sc_core::sc_start();

    CHECK(sent == std::vector<Cycles>{3, 6, 13, 23, 26, 29});
    CHECK(received == std::vector<Cycles>{3, 13, 23, 23, 26, 29});
    const ModuleActivity activity = consumer.activity();
    CHECK(activity.busy_ps == models::picoseconds(clock.time_of(23) - clock.time_of(3)));
    CHECK(activity.busy_ps + activity.starved_ps == models::picoseconds(clock.time_of(29)));
  });
}

TEST_CASE("the end of a stream refuses what it does not support") {
  std::array<std::uint8_t, 4> data{};
  tlm::tlm_generic_payload payload;
  const auto refusal = [&] {
    CHECK_FALSE(models::require_plain_write(payload));
    const tlm::tlm_response_status status = payload.get_response_status();
    models::prepare_write(payload, 0, data);
    return status;
  };
  models::prepare_read(payload, 0, data);
  CHECK(refusal() == tlm::TLM_COMMAND_ERROR_RESPONSE);
  payload.set_streaming_width(2);
  CHECK(refusal() == tlm::TLM_BURST_ERROR_RESPONSE);
  payload.set_byte_enable_ptr(data.data());
  CHECK(refusal() == tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE);
  CHECK(models::require_plain_write(payload));
}

TEST_CASE("a payload returns to its pool with its last reference") {
  models::PayloadPool pool;
  models::PayloadPool::Handle handle = pool.allocate(tlm::TLM_READ_COMMAND, 0, 8);
  tlm::tlm_generic_payload* const first = handle.get();
  first->acquire();
  first->set_response_status(tlm::TLM_OK_RESPONSE);
  handle.reset();
  handle = pool.allocate(tlm::TLM_READ_COMMAND, 0, 8);
  CHECK(handle.get() != first);

  first->release();
  handle = pool.allocate(tlm::TLM_WRITE_COMMAND, 0, 100);
  CHECK(handle.get() == first);
  CHECK(handle->get_data_length() == 100);
  CHECK(handle->get_response_status() == tlm::TLM_INCOMPLETE_RESPONSE);
}

TEST_CASE("a sparse memory follows the generic payload's attributes") {
  using Bytes = std::vector<std::uint8_t>;
  constexpr std::uint64_t size = 1ULL << 40;
  constexpr std::uint64_t address = (1ULL << 32) - 2;  // Astride two pages.
  models::SparseMemory memory(size);
  const Bytes written{1, 2, 3, 4, 5, 6};
  tlm::tlm_generic_payload payload;
  models::prepare_write(payload, address, written);
  const auto contents_after_access = [&] {
    CHECK(memory.access(payload));
    Bytes contents(6, 9);
    models::prepare_read(payload, address, contents);
    CHECK(memory.access(payload));
    return contents;
  };

  SUBCASE("plain") { CHECK(contents_after_access() == written); }
  SUBCASE("byte enables repeat") {
    std::array<std::uint8_t, 2> enables{TLM_BYTE_DISABLED, TLM_BYTE_ENABLED};
    payload.set_byte_enable_ptr(enables.data());
    payload.set_byte_enable_length(2);
    CHECK(contents_after_access() == Bytes{0, 2, 0, 4, 0, 6});
  }
  SUBCASE("streaming wraps") {
    payload.set_streaming_width(4);
    CHECK(contents_after_access() == Bytes{5, 6, 3, 4, 0, 0});
  }
  SUBCASE("past the end") {
    payload.set_address(size - 4);
    CHECK_FALSE(memory.access(payload));
    CHECK(payload.get_response_status() == tlm::TLM_ADDRESS_ERROR_RESPONSE);
    CHECK(memory.access_debug(payload) == 4);
  }
}

TEST_CASE("a trace ends where its first track fills") {
  models::Trace trace(3);
  const std::size_t fast = trace.add_track("fast");
  const std::size_t slow = trace.add_track("slow");
  trace.record(slow, State::Blocked, 5, 1'000);
  trace.record(slow, State::Busy, 1'000, 2'000);
  trace.record(fast, State::Busy, 0, 10);
  trace.record(fast, State::Busy, 10, 20);
  trace.record(fast, State::Starved, 20, 30);
  trace.record(fast, State::Busy, 30, 40);

  std::ostringstream vcd;
  trace.write_vcd(vcd);
  CHECK(vcd.str().find("$scope module slow $end\n$var wire 1 w1_0 busy $end\n") !=
        std::string::npos);
  CHECK(vcd.str().ends_with("$end\n1w0_0\n#5\n1w1_2\n#20\n0w0_0\n1w0_1\n#30\n0w0_1\n0w1_2\n"));

  std::ostringstream json;
  trace.write_chrome_json(json);
  CHECK(json.str().ends_with(R"({"ph":"X","pid":1,"tid":2,"name":"blocked","ts":0.000,"dur":0.000})"
                             "\n]}\n"));
}

TEST_CASE("spans that meet between two nanoseconds still meet in Perfetto") {
  models::Trace trace(2);
  const std::size_t track = trace.add_track("at_173_mhz");
  trace.record(track, State::Busy, 5'780, 11'560);
  trace.record(track, State::Starved, 11'560, 17'340);
  std::ostringstream json;
  trace.write_chrome_json(json);
  CHECK(json.str().find(R"("ts":0.006,"dur":0.006})") != std::string::npos);
  CHECK(json.str().find(R"("ts":0.012,"dur":0.005})") != std::string::npos);
}

}  // namespace
}  // namespace hdsim::tests
