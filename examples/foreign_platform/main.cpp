// Drops hdsim's accelerator into a platform that has its own processor and memory, classifies
// through it, and compares the answers with those of software.

#include <cstdlib>
#include <iostream>
#include <vector>

#include <systemc>
#include <tlm>

#include "core/random.hpp"
#include "cpu.hpp"
#include "driver.hpp"
#include "hdc/searcher.hpp"
#include "hdc/training.hpp"
#include "models/accelerator/accelerator.hpp"
#include "models/common/wiring.hpp"
#include "ram.hpp"

namespace {

constexpr std::size_t classes = 5;
constexpr std::size_t features = 61;
constexpr std::uint64_t seed = 1;

/// Noisy copies of one random pattern a class.
hdsim::Samples make_samples(std::size_t count, std::string_view purpose) {
  hdsim::Samples samples{{count, features}, {}};
  hdsim::RandomStream noise(seed, purpose);
  for (std::size_t row = 0; row < count; ++row) {
    const auto label = static_cast<hdsim::Label>(noise.below(classes));
    hdsim::RandomStream pattern(seed, "pattern", {label});
    for (hdsim::Feature& feature : samples.features.row(row)) {
      const auto value = static_cast<int>(pattern.below(128) + noise.below(128));
      feature = static_cast<hdsim::Feature>(value - 128);
    }
    samples.labels.push_back(label);
  }
  return samples;
}

constexpr hdsim::models::HardwareConfig hardware{
    .clock_mhz = 173,
    .encoder =
        {.lanes = {}, .adder_lanes = 32, .bit_lanes = 256, .gather_ports = 4, .pipeline_cycles = 4},
    .memory = {.banks = 4, .ports = 1, .port_bits = 64, .latency_cycles = 1},
    .guard = {.latency_cycles = 1, .code_cycles = 1},
    .search = {.lanes = {}, .hamming_lanes = {}, .cosine_lanes = {}, .pipeline_cycles = 8},
    .trainer = {.lanes = 8, .pipeline_cycles = 3},
    .stream = {.width_bits = 128, .fifo_depth = 2},
    .controller = {.access_cycles = 2, .start_cycles = 4},
    .dma = {.burst_bytes = 256, .outstanding = 4},
    .bus = {.width_bits = 64, .latency_cycles = 1}};

}  // namespace

int sc_main(int /*argc*/, char** /*argv*/) {
  // Training is done in software here. Given `training`, the accelerator could do that too.
  const hdsim::hdc::Encoder encoder({.dimensions = 1000, .encoded_bits = {}}, features, seed);
  hdsim::models::ClassifierConfig classifier;
  classifier.classes = classes;
  classifier.dimensions = encoder.dimensions();
  classifier.quantizer.bits = 4;
  classifier.encoder = encoder;
  const hdsim::Samples training = make_samples(200, "training");
  const hdsim::Samples queries = make_samples(100, "queries");
  const hdsim::hdc::Model model =
      hdsim::hdc::train(encoder.encode(training.features), training.labels, classes,
                        classifier.quantizer, {}, seed)
          .quantized;

  std::vector<hdsim::Label> predictions;
  tlm::tlm_global_quantum::instance().set({1, sc_core::SC_US});
  Cpu cpu("cpu", [&](Cpu& self) {
    Driver driver(self);
    driver.load_model(model);
    predictions = driver.classify(queries.features);
  });
  Ram ram("ram", 1 << 20);
  hdsim::models::Accelerator accelerator("accelerator", hardware, classifier);
  sc_core::sc_signal<bool> interrupt("interrupt");

  // Plain `bind` works as well. `Wiring` adds monitors that stop at a breach of the base protocol.
  hdsim::models::Wiring wiring(true);
  wiring.bind(cpu.memory, ram.cpu_port);
  wiring.bind(cpu.device, accelerator.registers);
  wiring.bind(accelerator.dma, ram.dma_port);
  accelerator.interrupt.bind(interrupt);
  cpu.interrupt.bind(interrupt);
  sc_core::sc_start();

  const hdsim::hdc::Searcher software(model, encoder.bits());
  if (predictions != software.predict(encoder.encode(queries.features))) {
    std::cerr << "The accelerator's answers differ from those of software.\n";
    return EXIT_FAILURE;
  }
  const double accuracy = hdsim::hdc::accuracy(predictions, queries.labels);
  std::cout << "Classified " << predictions.size() << " samples as software does, "
            << 100 * accuracy << "% of them rightly, by "
            << sc_core::sc_time_stamp().to_seconds() * 1e6 << " us.\n";
  return accuracy > 0.9 ? EXIT_SUCCESS : EXIT_FAILURE;
}
