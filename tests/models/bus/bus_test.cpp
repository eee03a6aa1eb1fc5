#include <algorithm>

#include <doctest/doctest.h>

#include "models/bus/interconnect.hpp"
#include "models/bus/stream_buffer.hpp"
#include "models/common/wiring.hpp"
#include "tests/models/simulation.hpp"
#include "tests/models/traffic.hpp"

namespace hdsim::tests {
namespace {

using models::Cycles;

/// Two initiators share a memory with a latency of 10 over a bus of 128 bits and two stages, at
/// 173 MHz. 100 bytes are 7 beats.
struct BusBench {
  BusBench(const std::vector<Access>& first_script, const std::vector<Access>& second_script,
           const TrafficStyle& style = {}, Answer answer = Answer::Pipelined)
      : first("first", first_script, style),
        second("second", second_script, style),
        memory("memory", clock, 10, answer) {
    wiring.bind(first.socket, bus.inputs[0]);
    wiring.bind(second.socket, bus.inputs[1]);
    wiring.bind(bus.output, memory.socket);
    sc_core::sc_start();
  }

  models::Clock clock{173};
  Traffic first;
  Traffic second;
  models::Interconnect bus{"bus", clock, {.width_bits = 128, .latency_cycles = 2}, 2};
  FixedLatencyMemory memory;
  models::Wiring wiring{true};
};

// A cycle to register the request, its beats, two stages, the memory, its beats, two stages.
constexpr Cycles unloaded_crossing = 1 + 1 + 2 + 10 + 7 + 2;

TEST_CASE("a lone transaction crosses the interconnect in the same time by any protocol") {
  for (const Answer answer : all_answers) {
    for (const bool blocking : {false, true}) {
      CAPTURE(answer);
      CAPTURE(blocking);
      in_simulation([&] {
        const models::Clock clock(173);
        const BusBench bench({write_of(8, 100), read_of(8, 100, clock.time_of(1000))}, {},
                             {.blocking = blocking}, answer);
        CHECK(bench.first.answer_edges(clock) ==
              std::vector<Cycles>{unloaded_crossing, 1000 + unloaded_crossing});
        CHECK(bench.first.accesses[1].data == write_of(8, 100).data);
        CHECK(count_of(bench.bus, "beat") == 14);
        CHECK(count_of(bench.bus, "address") == 2);
      });
    }
  }
}

TEST_CASE("writers take the interconnect in turn") {
  in_simulation([] {
    const std::vector<Access> writes(3, write_of(0, 100));
    const BusBench bench(writes, writes);
    const Cycles first = unloaded_crossing;
    CHECK(bench.first.answer_edges(bench.clock) == std::vector{first, first + 14, first + 28});
    CHECK(bench.second.answer_edges(bench.clock) == std::vector{first + 7, first + 21, first + 35});
  });
}

TEST_CASE("a read's request waits for write data, and reads queue for the response channel") {
  in_simulation([] {
    const BusBench bench({write_of(0, 100)}, {read_of(0, 100), read_of(0, 100)});
    CHECK(bench.second.answer_edges(bench.clock) ==
          std::vector{7 + unloaded_crossing, 14 + unloaded_crossing});
  });
}

TEST_CASE("the interconnect keeps the exclusion rules under load, with any target") {
  for (const Answer answer : all_answers) {
    CAPTURE(answer);
    in_simulation([&] {
      std::vector<Access> script;
      for (std::uint64_t index = 0; index < 40; ++index) {
        script.push_back(write_of(index * 128, 1 + index * 3));
        script.push_back(read_of(index * 128, 1 + index * 3));
      }
      const BusBench bench(script, script, {.response_hold = {31, sc_core::SC_NS}}, answer);
      for (const Traffic* traffic : {&bench.first, &bench.second}) {
        CHECK(std::ranges::all_of(traffic->accesses, [](const Access& access) {
          return access.status == tlm::TLM_OK_RESPONSE &&
                 access.data == write_of(access.address, access.data.size()).data;
        }));
      }
    });
  }
}

TEST_CASE("the stream buffer moves a beat a cycle") {
  for (const bool blocking : {false, true}) {
    in_simulation([&] {
      const models::Clock clock(173);
      Traffic traffic("traffic", {write_of(5, 100), read_of(5, 100)}, {.blocking = blocking});
      models::StreamBuffer buffer("buffer", clock, 128);
      models::Wiring wiring(true);
      wiring.bind(traffic.socket, buffer.socket);
      sc_core::sc_start();
      CHECK(traffic.answer_edges(clock) == std::vector<Cycles>{7, 14});
      CHECK(traffic.accesses[1].data == write_of(5, 100).data);
      CHECK(count_of(buffer, "beat") == 14);
    });
  }
}

}  // namespace
}  // namespace hdsim::tests
