#include "models/memory/sram.hpp"
#include "models/search/hamming_search.hpp"
#include "tests/models/block_bench.hpp"

namespace hdsim::tests {
namespace {

/// The classes that `search` gives the queries, and when, with the model in `memory`.
template <typename Memory>
void run_search(models::CosineSearch& search, Memory& memory, const std::vector<Bytes>& queries,
                RecordSink& sink) {
  Client source("source");
  source.bind(search.input);
  search.memory.bind(memory.socket);
  search.output.bind(sink.socket);
  run_script([&] {
    for (const Bytes& query : queries) {
      source.write(0, query);
    }
  });
  REQUIRE(sink.records.size() == queries.size());
}

TEST_CASE("a Hamming search alone finds the nearest class in a memory that knows no sideband") {
  in_simulation([] {
    models::HammingSearch search("search");
    FixedLatencyMemory memory("memory", search.clock(), 1, Answer::BlockingOnly);
    std::vector<Bytes> queries;
    for (std::uint64_t index = 0; index < 10; ++index) {
      memory.poke(500 * index, random_bytes(500, index));
      queries.push_back(random_bytes(500, 100 + index));
    }
    RecordSink sink("sink");
    run_search(search, memory, queries, sink);
    for (std::size_t query = 0; query < queries.size(); ++query) {
      std::vector<int> distances;
      for (std::uint64_t index = 0; index < 10; ++index) {
        distances.push_back(bits_apart(queries[query], random_bytes(500, index)));
      }
      CHECK(sink.records[query][0] == std::ranges::min_element(distances) - distances.begin());
    }
  });
}

TEST_CASE("a cosine search weighs each class by its norm, in the cycles worked out on paper") {
  in_simulation([] {
    const models::ModelShape model{.classes = 2, .dimensions = 8, .word_bits = 8};
    models::CosineSearch search("search", {.model = model, .hardware = {.lanes = 2}});
    models::Sram memory("memory", {.model = model});
    // Against eight +1s, the first has the greater product and the second the greater cosine.
    const Bytes classes{100, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1};
    tlm::tlm_generic_payload payload;
    models::prepare_write(payload, 0, classes);
    memory.socket.get_base_export()->transport_dbg(payload);
    RecordSink sink("sink");
    run_search(search, memory, {{0xff}, {0x00}}, sink);
    CHECK(sink.records == std::vector<Bytes>{{1, 0, 0, 0}, {0, 0, 0, 0}});
    CHECK(sink.times[0] == after_cycles(1 + 2 + 1 + 2 * 4 + 8));
    CHECK(sink.times[1] == after_cycles(1 + 2 * (2 + 1 + 2 * 4 + 8)));
  });
}

TEST_CASE("a Hamming search refuses wider words") {
  in_simulation([] {
    CHECK_THROWS_WITH(models::HammingSearch("search", {.model = {.word_bits = 2}}),
                      doctest::Contains("word_bits is 2"));
  });
}

}  // namespace
}  // namespace hdsim::tests
