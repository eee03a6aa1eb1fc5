#include "models/trainer/trainer.hpp"

#include "models/memory/sram.hpp"
#include "tests/models/block_bench.hpp"

namespace hdsim::tests {
namespace {

TEST_CASE("a trainer alone bundles samples into the majority of each class") {
  in_simulation([] {
    models::Trainer trainer("trainer");
    models::Sram sram("sram");
    Client source("source");
    RecordSink sink("sink");
    source.bind(trainer.input);
    trainer.output.bind(sink.socket);
    trainer.memory.bind(sram.socket);
    run_script([&] {
      for (std::uint64_t index = 0; index < 3; ++index) {
        Bytes record = random_bytes(500, index);
        record.insert(record.end(), {4, 0, 0, 0});
        source.write(index, record);
      }
      sc_core::wait(models::delay_until(trainer.await_idle()));
      trainer.quantize();
    });
    // 4,000 words take 32 lanes 125 cycles, and the pipeline 3 more.
    CHECK(sink.times == std::vector{after_cycles(128), after_cycles(256), after_cycles(384)});

    Bytes stored(500);
    tlm::tlm_generic_payload payload;
    models::prepare_read(payload, std::uint64_t{4} * 500, stored);
    sram.socket.get_base_export()->transport_dbg(payload);
    const std::array samples{random_bytes(500, 0), random_bytes(500, 1), random_bytes(500, 2)};
    for (std::size_t bit = 0; bit < 4000; ++bit) {
      REQUIRE(bit_at(stored, bit) ==
              (bit_at(samples[0], bit) + bit_at(samples[1], bit) + bit_at(samples[2], bit)) / 2);
    }
  });
}

}  // namespace
}  // namespace hdsim::tests
