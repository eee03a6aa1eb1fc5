#include "models/dram/ddr3.hpp"

#include <algorithm>
#include <utility>

#include <doctest/doctest.h>

#include "core/random.hpp"
#include "models/common/wiring.hpp"
#include "tests/models/kc705_ddr.hpp"
#include "tests/models/simulation.hpp"
#include "tests/models/traffic.hpp"

namespace hdsim::tests {
namespace {

using models::Cycles;

constexpr std::uint64_t next_bank = 8192;
constexpr std::uint64_t next_row = 8 * next_bank;

sc_core::sc_time ddr_cycle(Cycles cycle) { return models::Clock(800).time_of(cycle); }

/// Plays `script` on a memory to its end.
struct DdrBench {
  explicit DdrBench(std::vector<Access> script, const TrafficStyle& style = {},
                    const models::DdrConfig& config = kc705_ddr)
      : traffic("traffic", std::move(script), style), ddr("ddr", config) {
    wiring.bind(traffic.socket, ddr.socket);
    sc_core::sc_start();
  }

  [[nodiscard]] std::vector<Cycles> ends() const { return traffic.answer_edges(ddr.clock()); }

  Traffic traffic;
  models::Ddr3 ddr;
  models::Wiring wiring{true};
};

void in_both_transports(const std::function<void(const TrafficStyle&)>& check) {
  for (const bool blocking : {true, false}) {
    CAPTURE(blocking);
    in_simulation([&] { check({.blocking = blocking, .outstanding = 1}); });
  }
}

TEST_CASE("an unloaded DDR3 read takes Ramulator's 27, 16 and 38 cycles") {
  in_both_transports([](const TrafficStyle& style) {
    const DdrBench bench(
        {read_of(0, 64), read_of(64, 64, ddr_cycle(100)), read_of(next_row, 64, ddr_cycle(200))},
        style);
    CHECK(bench.ends() == std::vector<Cycles>{27, 100 + 16, 200 + 38});
    CHECK(count_of(bench.ddr, "activate") == 2);
    CHECK(bench.ddr.activity().busy_ps == (27 + 16 + 38) * 1250);
  });
}

TEST_CASE("a DDR3 transaction takes every burst that it touches") {
  in_both_transports([](const TrafficStyle& style) {
    // 640 bytes from byte 1 touch 11 bursts. The write's second burst opens the next bank, from the
    // cycle after the first one's command.
    const DdrBench bench({read_of(1, 640), write_of(next_bank - 64, 128, ddr_cycle(100))}, style);
    CHECK(bench.ends() == std::vector<Cycles>{27 + 10 * 4, 100 + 1 + 1 + 11 + 8 + 4});
    CHECK(count_of(bench.ddr, "read") == 11);
    CHECK(count_of(bench.ddr, "write") == 2);
    CHECK(bench.ddr.bytes_moved() == 640 + 128);
  });
}

TEST_CASE("DDR3 keeps JEDEC's gaps between commands") {
  struct Case {
    const char* rule;
    std::vector<std::pair<bool, std::uint64_t>> writes_and_addresses;
    Cycles last_end;
  };
  // The first activate is on cycle 1, and the first read or write on cycle 12.
  const std::vector<Case> cases{
      {"tCCD", {{false, 0}, {false, 64}}, 12 + 4 + 15},
      {"read to write", {{false, 0}, {true, 64}}, 12 + (11 + 4 + 2 - 8) + 12},
      {"tWTR", {{true, 0}, {false, 64}}, 12 + (8 + 4 + 6) + 15},
      {"tRAS", {{false, 0}, {false, next_row}}, 1 + 28 + 11 + 11 + 15},
      {"tRTP",
       {{false, 0}, {false, 64}, {false, 128}, {false, 192}, {false, next_row}},
       12 + 3 * 4 + 6 + 11 + 11 + 15},
      {"tWR", {{true, 0}, {false, next_row}}, 12 + (8 + 4 + 12) + 11 + 11 + 15},
      {"tRRD", {{false, 0}, {false, next_bank}}, 1 + 5 + 11 + 15},
      {"tFAW",
       {{false, 0},
        {false, next_bank},
        {false, 2 * next_bank},
        {false, 3 * next_bank},
        {false, 4 * next_bank}},
       1 + 24 + 11 + 15},
  };
  for (const Case& tried : cases) {
    CAPTURE(doctest::String(tried.rule));
    in_simulation([&] {
      std::vector<Access> script;
      for (const auto& [write, address] : tried.writes_and_addresses) {
        script.push_back(write ? write_of(address, 64) : read_of(address, 64));
      }
      CHECK(DdrBench(script).ends().back() == tried.last_end);
    });
  }
}

TEST_CASE("a DDR3 refresh closes the rows and holds up requests, however long the memory idled") {
  in_both_transports([](const TrafficStyle& style) {
    const Cycles hours_later = 6240 * 1'000'000'000ULL;
    const DdrBench bench({read_of(0, 64), read_of(0, 64, ddr_cycle(6240)),
                          read_of(0, 64, ddr_cycle(hours_later + 10))},
                         style);
    // The first refresh has a row to close. The last finds none open.
    CHECK(bench.ends() == std::vector<Cycles>{27, 6240 + 11 + 88 + 26, hours_later + 88 + 26});
  });
}

TEST_CASE("FR-FCFS lets a row hit pass a conflict, and FCFS does not") {
  const auto ends_under = [](models::DdrPolicy policy) {
    models::DdrConfig config = kc705_ddr;
    config.scheduler = policy;
    return DdrBench({read_of(0, 64), read_of(next_row, 64), read_of(64, 64)}, {}, config).ends();
  };
  // A conflict costs tRAS + tRP = 39 cycles from activate to activate.
  in_simulation([&] {
    CHECK(ends_under(models::DdrPolicy::FirstReady) == std::vector<Cycles>{27, 27 + 39, 27 + 4});
  });
  in_simulation([&] {
    CHECK(ends_under(models::DdrPolicy::InOrder) == std::vector<Cycles>{27, 27 + 39, 27 + 78});
  });
}

TEST_CASE("a full DDR3 queue withholds END_REQ until a response is taken") {
  in_simulation([] {
    models::DdrConfig config = kc705_ddr;
    config.queue_depth = 1;
    const DdrBench bench({read_of(0, 64), read_of(64, 64), read_of(128, 64)},
                         {.response_hold = ddr_cycle(5)}, config);
    CHECK(bench.ends() == std::vector<Cycles>{27, 27 + 5 + 16, 27 + 2 * (5 + 16)});
  });
}

TEST_CASE("DDR3 answers an address past its end with an error, and goes on") {
  in_both_transports([](const TrafficStyle& style) {
    const DdrBench bench({read_of(kc705_ddr.capacity_bytes() - 63, 64), read_of(0, 64)}, style);
    CHECK(bench.traffic.accesses[0].status == tlm::TLM_ADDRESS_ERROR_RESPONSE);
    CHECK(bench.traffic.accesses[1].status == tlm::TLM_OK_RESPONSE);
    CHECK(bench.ddr.bytes_moved() == 64);
  });
}

TEST_CASE("DDR3 debug transport sees the data, and counts nothing") {
  in_simulation([] {
    DdrBench bench({write_of(1000, 64)});
    std::vector<std::uint8_t> seen(64);
    tlm::tlm_generic_payload payload;
    models::prepare_read(payload, 1000, seen);
    CHECK(bench.traffic.socket->transport_dbg(payload) == 64);
    CHECK(seen == write_of(1000, 64).data);
    CHECK(count_of(bench.ddr, "read") == 0);
  });
}

TEST_CASE("reordered DDR3 traffic reads what was last written") {
  for (const std::uint64_t seed : {1, 2, 3}) {
    in_simulation([&] {
      RandomStream random(seed, "ddr traffic");
      std::vector<std::uint8_t> shadow(4 * next_row);
      std::vector<Access> script;
      std::vector<std::vector<std::uint8_t>> expected;
      for (int count = 0; count < 1500; ++count) {
        const std::size_t bytes = 1 + random.below(700);
        Access access = read_of(random.below(shadow.size() - bytes), bytes);
        std::uint8_t* const cells = shadow.data() + access.address;
        access.write = random.below(2) == 0;
        if (access.write) {
          std::ranges::fill(access.data, static_cast<std::uint8_t>(random.next()));
          std::ranges::copy(access.data, cells);
        }
        expected.emplace_back(cells, cells + bytes);
        script.push_back(access);
      }
      const DdrBench bench(script, {.response_hold = ddr_cycle(20 * (seed - 1))});
      CHECK(std::ranges::equal(bench.traffic.accesses, expected, {}, &Access::data));
      CHECK(std::ranges::count(bench.traffic.accesses, tlm::TLM_OK_RESPONSE, &Access::status) ==
            1500);
    });
  }
}

TEST_CASE("impossible DDR3 parameters are named") {
  CHECK(models::flaw_in(kc705_ddr).empty());
  models::DdrConfig config = kc705_ddr;
  config.timing.refi = 100;
  CHECK(models::flaw_in(config).starts_with("tREFI (100)"));
  CHECK_THROWS_AS(models::DdrController{config}, std::invalid_argument);
  config.row_bytes = 100;
  CHECK(models::flaw_in(config).starts_with("a row of 100 bytes"));
}

TEST_CASE("DDR3 streams as fast as in Ramulator" * doctest::test_suite("slow")) {
  struct Case {
    const char* traffic;
    bool write;
    bool random;
    TrafficStyle style;
    double ramulator_cycles;
    double tolerance;
  };
  const std::vector<Case> cases{
      {"sequential reads", false, false, {}, 407'343, 0.03},
      {"sequential writes", true, false, {}, 408'466, 0.03},
      {"random reads", false, true, {}, 616'239, 0.05},
      {"one read outstanding", false, false, {.outstanding = 1}, 1'635'581, 0.03},
      {"blocking reads", false, false, {.blocking = true}, 1'635'581, 0.03},
  };
  for (const Case& tried : cases) {
    in_simulation([&] {
      RandomStream random(1, "ddr addresses");
      std::vector<Access> script;
      for (std::uint64_t index = 0; index < 100'000; ++index) {
        const std::uint64_t line =
            tried.random ? random.below(kc705_ddr.capacity_bytes() / 64) : index;
        script.push_back(read_of(line * 64, 64));
        script.back().write = tried.write;
      }
      const Cycles cycles = std::ranges::max(DdrBench(std::move(script), tried.style).ends());
      MESSAGE(doctest::String(tried.traffic), ": ", cycles, " cycles");
      CHECK(std::abs(static_cast<double>(cycles) / tried.ramulator_cycles - 1) < tried.tolerance);
    });
  }
}

}  // namespace
}  // namespace hdsim::tests
