#include <utility>

#include <doctest/doctest.h>

#include "models/bus/dma_reader.hpp"
#include "models/bus/dma_writer.hpp"
#include "models/common/stream_fifo.hpp"
#include "models/common/wiring.hpp"
#include "tests/models/simulation.hpp"
#include "tests/models/traffic.hpp"

namespace hdsim::tests {
namespace {

using models::Cycles;

// A record is three bursts of at most 64 bytes, and a job is four records.
constexpr std::uint64_t dma_record_bytes = 150;
constexpr std::uint64_t dma_stride = 192;
constexpr std::uint64_t dma_records = 4;
constexpr Cycles dma_memory_latency = 10;

struct ReaderSetup {
  std::uint64_t outstanding = 4;
  Cycles consumer_cycles = 0;
  Cycles job_interval = 0;  ///< Above zero, each record is a job of its own.
  std::uint64_t base = 0;
  Answer answer = Answer::Pipelined;
};

/// A reader feeds a consumer through a FIFO of one slot, at 173 MHz.
struct ReaderBench {
  explicit ReaderBench(const ReaderSetup& setup)
      : memory("memory", clock, dma_memory_latency, setup.answer),
        reader("reader", clock, {.burst_bytes = 64, .outstanding = setup.outstanding}),
        consumer("consumer", clock, [&](Script& self) {
          models::LocalTime time(self);
          while (true) {
            packets.push_back(fifo.front(time));
            arrivals.push_back(clock.edge_at(time.now()));
            time.work(setup.consumer_cycles);
            fifo.pop(time);
            time.keep_quantum();
          }
        }) {
    wiring.bind(reader.memory, memory.socket, models::BurstRules{64});
    wiring.bind(reader.stream, fifo.socket);
    memory.poke(0, write_of(0, 2 * dma_records * dma_stride).data);
    const auto record = [&](std::uint64_t /*index*/, const sc_core::sc_time& time) {
      const std::uint64_t number = begun.size();
      begun.push_back(clock.edge_at(time));
      return models::Fetch{setup.base + number * dma_stride, dma_record_bytes, 70 + number};
    };
    if (setup.job_interval == 0) {
      reader.start(dma_records, record, sc_core::SC_ZERO_TIME);
    }
    const Script host("host", clock, [&](Script& self) {
      models::LocalTime time(self);
      for (std::uint64_t job = 0; setup.job_interval > 0 && job < dma_records; ++job) {
        reader.start(1, record, time.now());
        time.work(setup.job_interval);
        time.keep_quantum();
      }
    });
    sc_core::sc_start();
  }

  models::Clock clock{173};
  FixedLatencyMemory memory;
  models::DmaReader reader;
  models::StreamFifo fifo{"fifo", 1};
  Script consumer;
  models::Wiring wiring{true};
  std::vector<models::Packet> packets;
  std::vector<Cycles> begun;
  std::vector<Cycles> arrivals;
};

TEST_CASE("more bursts in flight hide the memory's latency from a DMA reader") {
  // A slot's round is the latency and a cycle to hand the burst on. Burst k of n in flight is
  // therefore handed on by cycle 11 * (k / n + 1) + k % n, and k = 2, 5, 8 and 11 end records.
  const std::vector<std::pair<std::uint64_t, std::vector<Cycles>>> cases{
      {1, {33, 66, 99, 132}}, {4, {13, 23, 33, 36}}, {12, {13, 16, 19, 22}}};
  for (const auto& tried : cases) {
    at_several_quanta([&] {
      const ReaderBench bench({.outstanding = tried.first});
      CHECK(bench.arrivals == tried.second);
      CHECK(count_of(bench.reader, "address") == 12);
      CHECK(count_of(bench.reader, "buffer") == dma_records * dma_record_bytes);
    });
  }
}

TEST_CASE("a slow consumer blocks a DMA reader") {
  at_several_quanta([] {
    const ReaderBench bench({.outstanding = 12, .consumer_cycles = 100});
    CHECK(bench.arrivals == std::vector<Cycles>{13, 113, 213, 313});
    const ModuleActivity activity = bench.reader.activity();
    const auto in_cycles = [](std::uint64_t ps) { return static_cast<double>(ps) * 173e-6; };
    CHECK(in_cycles(activity.starved_ps) == doctest::Approx(10).epsilon(1e-3));
    CHECK(in_cycles(activity.busy_ps) == doctest::Approx(12).epsilon(1e-3));
    CHECK(in_cycles(activity.blocked_ps) == doctest::Approx(3 * 97).epsilon(1e-3));
  });
}

TEST_CASE("a DMA reader idles between jobs that are far apart") {
  at_several_quanta([] {
    const ReaderBench bench({.job_interval = 173});
    CHECK(bench.arrivals == std::vector<Cycles>{13, 173 + 13, 346 + 13, 519 + 13});
    CHECK(bench.reader.activity().starved_ps == 4 * models::picoseconds(bench.clock.time_of(10)));
  });
}

TEST_CASE("a DMA reader reads ahead into the next job") {
  // The second record takes the fourth slot on arrival. The others wait for bursts 2 and 5 to
  // leave.
  at_several_quanta([] {
    const ReaderBench bench({.job_interval = 2});
    CHECK(bench.begun == std::vector<Cycles>{0, 2, 13, 23});
    CHECK(bench.arrivals == std::vector<Cycles>{13, 23, 33, 36});
  });
}

TEST_CASE("a DMA reader delivers tagged records from any kind of target") {
  for (const Answer answer : all_answers) {
    CAPTURE(answer);
    in_simulation([&] {
      const ReaderBench bench({.answer = answer});
      REQUIRE(bench.packets.size() == dma_records);
      for (std::uint64_t index = 0; index < dma_records; ++index) {
        CHECK(bench.packets[index].tag == 70 + index);
        CHECK(bench.packets[index].bytes == write_of(index * dma_stride, dma_record_bytes).data);
      }
      CHECK(bench.reader.errors() == 0);
    });
  }
}

TEST_CASE("a DMA reader counts error responses and still drains") {
  in_simulation([] {
    const ReaderBench bench({.base = FixedLatencyMemory::size_bytes - 3 * dma_stride});
    CHECK(bench.reader.errors() == 3);
    CHECK(bench.packets.size() == dma_records);
  });
}

/// A producer writes a job's records as fast as the writer takes them, and then drains it.
struct WriterBench {
  WriterBench(std::uint64_t outstanding, Answer answer, std::uint64_t base = 0)
      : memory("memory", clock, dma_memory_latency, answer),
        writer("writer", clock, {.burst_bytes = 64, .outstanding = outstanding}),
        producer("producer", clock, [&](Sender& self) {
          models::LocalTime time(self);
          for (std::uint64_t index = 0; index < dma_records; ++index) {
            const Access record = write_of(base + index * dma_stride, dma_record_bytes);
            models::prepare_write(payload, record.address, record.data);
            time.transport(self.socket, payload, models::State::Blocked);
            time.keep_quantum();
          }
          posted = clock.edge_at(time.now());
          drained = clock.edge_at(writer.drain());
        }) {
    wiring.bind(producer.socket, writer.stream);
    wiring.bind(writer.memory, memory.socket, models::BurstRules{64});
    sc_core::sc_start();
  }

  models::Clock clock{173};
  FixedLatencyMemory memory;
  models::DmaWriter writer;
  Sender producer;
  tlm::tlm_generic_payload payload;
  models::Wiring wiring{true};
  Cycles posted = 0;
  Cycles drained = 0;
};

TEST_CASE("a DMA write is posted until the slots run out") {
  // As for reads, burst k of n in flight starts on cycle 11 * (k / n) + k % n + 1.
  const std::vector<std::pair<std::uint64_t, Cycles>> cases{{1, 122}, {4, 26}, {12, 12}};
  for (const auto& tried : cases) {
    at_several_quanta([&] {
      const WriterBench bench(tried.first, Answer::Pipelined);
      CHECK(bench.posted == tried.second);
      CHECK(bench.drained == tried.second + dma_memory_latency);
    });
  }
}

TEST_CASE("a DMA writer's data reaches any kind of target") {
  for (const Answer answer : all_answers) {
    CAPTURE(answer);
    in_simulation([&] {
      WriterBench bench(4, answer);
      for (std::uint64_t address = 0; address < dma_records * dma_stride; address += dma_stride) {
        CHECK(bench.memory.peek(address, dma_record_bytes) ==
              write_of(address, dma_record_bytes).data);
      }
      CHECK(bench.writer.errors() == 0);
    });
  }
}

TEST_CASE("bursts are split into aligned pieces") {
  using Lengths = std::vector<std::uint64_t>;
  const auto split = [](const models::DmaConfig& config, std::uint64_t address,
                        std::uint64_t bytes) {
    Lengths lengths;
    while (bytes > 0) {
      address += lengths.emplace_back(models::next_burst_bytes(config, 64, address, bytes));
      bytes -= lengths.back();
    }
    return lengths;
  };
  CHECK(split({.burst_bytes = 256}, 61, 300) == Lengths{1, 2, 192, 105});
  CHECK(split({.burst_bytes = 256, .power_of_two = true}, 61, 300) ==
        Lengths{1, 2, 64, 128, 64, 32, 8, 1});
  CHECK(split({.burst_bytes = 10'000}, 4000, 5000) == Lengths{96, 4096, 808});
  CHECK(split({.burst_bytes = 100}, 0, 100) == Lengths{64, 36});
}

TEST_CASE("both channels move records at odd addresses") {
  for (const std::uint64_t base : {1U, 37U, 62U}) {
    in_simulation([&] {
      const ReaderBench bench({.base = base});
      CHECK(bench.packets.at(1).bytes == write_of(base + dma_stride, dma_record_bytes).data);
    });
    in_simulation([&] {
      WriterBench bench(4, Answer::Pipelined, base);
      CHECK(bench.memory.peek(base, dma_record_bytes) == write_of(base, dma_record_bytes).data);
    });
  }
}

TEST_CASE("a DMA writer counts error responses") {
  in_simulation([] {
    const WriterBench bench(4, Answer::Pipelined, FixedLatencyMemory::size_bytes - 3 * dma_stride);
    CHECK(bench.writer.errors() == 3);
  });
}

}  // namespace
}  // namespace hdsim::tests
