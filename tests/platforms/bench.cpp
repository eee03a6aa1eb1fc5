#include "tests/platforms/bench.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "core/random.hpp"
#include "tests/models/kc705_ddr.hpp"
#include "tests/models/small_hardware.hpp"

namespace hdsim::tests {
namespace {

constexpr std::uint64_t bench_seed = 7;

Samples noisy_samples(const Shape& shape, std::size_t count, std::string_view purpose) {
  Samples samples{{count, shape.features}, {}};
  RandomStream noise(bench_seed, purpose);
  for (std::size_t row = 0; row < count; ++row) {
    const auto label = static_cast<Label>(row % shape.classes);
    samples.labels.push_back(label);
    RandomStream centre(bench_seed, "centre", {label});
    for (Feature& feature : samples.features.row(row)) {
      feature = static_cast<Feature>(static_cast<int>(centre.below(64) + noise.below(192)) - 128);
    }
  }
  return samples;
}

}  // namespace

hdc::ModelConfig small_model(unsigned bits, hdc::EncoderKind kind) {
  hdc::ModelConfig model;
  model.encoder.kind = kind;
  model.encoder.dimensions = 250;
  model.encoder.levels = 16;
  model.encoder.density = 0.1;
  if (kind == hdc::EncoderKind::Patch) {
    model.encoder.window = 3;
    model.encoder.image_columns = 8;
  }
  model.quantizer.bits = bits;
  model.training = {.epochs = 4, .batch = 16};
  return model;
}

Bench::Bench(const hdc::ModelConfig& model, const Shape& shape)
    : train(noisy_samples(shape, shape.samples, "train")),
      test(noisy_samples(shape, shape.queries, "test")) {
  hdc::Encoder encoder(model.encoder, shape.features, bench_seed);
  if (model.encoder.kind == hdc::EncoderKind::Patch) {
    encoder = encoder.centred_on(train.features);
  }
  if (model.prune.fraction > 0) {
    std::vector<hdc::Dimension> kept;
    RandomStream random(bench_seed, "kept");
    std::ranges::copy_if(encoder.kept(), std::back_inserter(kept),
                         [&](hdc::Dimension) { return random.unit() > model.prune.fraction; });
    encoder = encoder.restricted_to(kept);
  }
  queries = encoder.encode(test.features);
  trained = hdc::train(encoder.encode(train.features), train.labels, shape.classes, model.quantizer,
                       model.training, bench_seed);
  design.platform.accelerator = small_hardware;
  design.platform.ddr = kc705_ddr;
  design.classifier = {.classes = shape.classes,
                       .dimensions = encoder.dimensions(),
                       .query_bits = encoder.bits(),
                       .quantizer = model.quantizer,
                       .protection = {},
                       .encoder = encoder,
                       .training = model.training,
                       .seed = bench_seed};
}

platforms::InferenceJob Bench::inference_job() const {
  platforms::InferenceJob job;
  job.model = &trained.quantized;
  if (design.classifier.encoder) {
    job.features = &test.features;
  } else {
    job.encoded = &queries;
  }
  return job;
}

platforms::Simulation Bench::infer(const platforms::RunOptions& options) const {
  return simulate_inference(design, inference_job(), options);
}

platforms::Simulation Bench::learn(const platforms::RunOptions& options) const {
  return simulate_training(design, {&train, trained.epochs, {}}, options);
}

const ModuleActivity& activity(const platforms::PhaseResult& phase, std::string_view module) {
  const auto found = std::ranges::find(phase.modules, module, &ModuleActivity::module);
  if (found == phase.modules.end()) {
    throw std::out_of_range("no module " + std::string(module));
  }
  return *found;
}

std::uint64_t count_of(const platforms::PhaseResult& phase, std::string_view module,
                       std::string_view action) {
  const std::vector<ActionCount>& actions = activity(phase, module).actions;
  const auto found = std::ranges::find(actions, action, &ActionCount::name);
  return found == actions.end() ? 0 : found->count;
}

std::uint64_t cycles_in(std::uint64_t picoseconds) {
  return static_cast<std::uint64_t>(
      std::llround(static_cast<double>(picoseconds) * small_hardware.clock_mhz * 1e-6));
}

}  // namespace hdsim::tests
