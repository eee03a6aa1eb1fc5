#include "models/encoder/locality_encoder.hpp"
#include "tests/models/block_bench.hpp"

namespace hdsim::tests {
namespace {

/// ReHD's Fig. 4, a term at a time.
Bytes encode_plainly(const hdc::Encoder& encoder, const Bytes& sample) {
  const Matrix<std::int8_t> signs = encoder.tables().begin()->second;
  Bytes encoded(encoder.dimensions() / 8);
  for (std::size_t dimension = 0; dimension < encoder.dimensions(); ++dimension) {
    int sum = 0;
    for (std::size_t term = dimension; term < dimension + encoder.config().window; ++term) {
      sum += signs.values()[term] * static_cast<std::int8_t>(sample[term % sample.size()]);
    }
    encoded[dimension / 8] |= static_cast<std::uint8_t>((sum >= 0 ? 1 : 0) << (dimension % 8));
  }
  return encoded;
}

TEST_CASE("a locality encoder alone encodes whatever comes, in the cycles worked out on paper") {
  in_simulation([] {
    models::LocalityEncoder encoder("encoder");
    Client source("source");
    RecordSink sink("sink");
    source.bind(encoder.input);
    encoder.output.bind(sink.socket);
    run_script([&] {
      for (std::uint64_t index = 0; index < 7; ++index) {
        source.write(index, random_bytes(64, index));
      }
    });
    REQUIRE(sink.records.size() == 7);
    for (std::size_t index = 0; index < 7; ++index) {
      CHECK(sink.records[index] == encode_plainly(encoder.function(), random_bytes(64, index)));
      // A sample takes 3 cycles to copy, 64 groups and the pipeline's 4. The first also waits a
      // cycle for its beats.
      CHECK(sink.times[index] == after_cycles(1 + 71.0 * static_cast<double>(index + 1)));
    }
    // A group takes 64 differences, the last group's sum, and 2 * 64 - 2 - 6 for the running sums.
    CHECK(count_of(encoder, "add") == 7 * 64 * (64 + 1 + 120));
  });
}

TEST_CASE("an encoder refuses a short sample, and passes on what follows a whole one") {
  in_simulation([] {
    models::LocalityEncoder encoder("encoder", {.features = 16, .dimensions = 64});
    Client source("source");
    RecordSink sink("sink");
    source.bind(encoder.input);
    encoder.output.bind(sink.socket);
    run_script([&] {
      Bytes few(15);
      CHECK(source.transport(tlm::TLM_WRITE_COMMAND, 0, few) == tlm::TLM_BURST_ERROR_RESPONSE);
      source.write(0, Bytes(17, 42));
    });
    REQUIRE(sink.records.size() == 1);
    CHECK(sink.records[0].size() == 9);
    CHECK(sink.records[0].back() == 42);
  });
}

TEST_CASE("an encoder works with the tables that are loaded into it") {
  in_simulation([] {
    models::LocalityEncoder encoder("encoder", {.features = 16, .dimensions = 200});
    const models::LocalityEncoder::Mode loading{.next_piece = 0};
    const hdc::Encoder other(encoder.function().config(), 16, /*seed=*/2);
    const auto tables = other.item_memory();
    Client source("source");
    RecordSink sink("sink");
    source.bind(encoder.input);
    encoder.output.bind(sink.socket);
    run_script([&] {
      // Its 211 signs take two pieces.
      Bytes pieces(tables->bytes().begin(), tables->bytes().end());
      pieces.resize(32);
      encoder.set_mode(loading);
      source.write(0, Bytes(pieces.begin(), pieces.begin() + 16));
      source.write(1, Bytes(pieces.begin() + 16, pieces.end()));
      encoder.await_idle();
      encoder.set_mode({});
      source.write(0, random_bytes(16, 1));
    });
    CHECK(sink.records == std::vector<Bytes>{encode_plainly(other, random_bytes(16, 1))});
    CHECK(sink.records !=
          std::vector<Bytes>{encode_plainly(encoder.function(), random_bytes(16, 1))});
  });
}

TEST_CASE("an encoder's plan names the field that cannot be built") {
  CHECK_THROWS_WITH(models::EncoderPlan({.hardware = {.adder_lanes = 0}}),
                    doctest::Contains("encoder.adder_lanes is 0"));
}

}  // namespace
}  // namespace hdsim::tests
