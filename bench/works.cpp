#include <algorithm>
#include <cstdint>

#include "bench/job.hpp"
#include "faultsim/fault_source.hpp"
#include "faultsim/trial_runner.hpp"
#include "hdc/encoder.hpp"
#include "hdc/searcher.hpp"
#include "hdc/training.hpp"
#include "platforms/pricing.hpp"
#include "platforms/simulate.hpp"

namespace hdsim::bench {
namespace {

/// The queries whose very flips NumPy replays.
constexpr std::size_t replayed_queries = 32;

hdc::Encoder make_encoder(const Job& job) {
  return {job.point.model.encoder, job.data.train.features.columns(), job.point.seed};
}

hdc::Model train_model(const Job& job, const hdc::Encoder& encoder) {
  const hdc::ModelConfig& config = job.point.model;
  return hdc::train(encoder.encode(job.data.train.features), job.data.train.labels,
                    job.data.class_names.size(), config.quantizer, config.training, job.point.seed)
      .quantized;
}

void save_vectors(const Job& job, const std::string& name, const hdc::Hypervectors& vectors) {
  Matrix<std::int32_t> elements(vectors.rows(), vectors.dimensions());
  for (std::size_t row = 0; row < vectors.rows(); ++row) {
    hdc::expand(vectors.row(row), elements.row(row));
  }
  job.save(name, elements);
}

void save_tables(const Job& job, const hdc::Encoder& encoder) {
  for (const auto& [name, table] : encoder.tables()) {
    job.save(name, table);
  }
}

/// A row a query: the mask of the flips in the whole memory, in the first trial.
Matrix<std::uint8_t> flip_masks(const Job& job, const hdc::Model& model, std::size_t queries) {
  const faultsim::Layout layout(model.classes(), model.dimensions(), model.bits, {});
  faultsim::FaultSource source(layout, job.point.fault_config(), job.point.seed);
  std::vector<std::uint8_t> stored(layout.stored_bytes());
  Matrix<std::uint8_t> masks(queries, model.classes() * stored.size());
  for (std::size_t query = 0; query < queries; ++query) {
    for (std::size_t label = 0; label < model.classes(); ++label) {
      hdc::pack_words(model.words.row(label), model.bits, stored);
      const std::span<const std::uint8_t> mask = source.flips({0, query, label}, stored);
      std::copy(mask.begin(), mask.end(), &masks.row(query)[label * stored.size()]);
    }
  }
  return masks;
}

}  // namespace

void time_encoding(const Job& job) {
  const Matrix<Feature>& samples = job.data.test.features;
  const hdc::Encoder encoder = make_encoder(job);
  hdc::Hypervectors encoded(samples.rows(), encoder.dimensions(), encoder.bits());
  job.time("item_s", samples.rows(), [&] { encoder.encode(samples.values(), encoded, 0); });
  job.save("features", samples);
  save_tables(job, encoder);
  save_vectors(job, "encoded", encoded);
}

void time_search(const Job& job) {
  const hdc::Encoder encoder = make_encoder(job);
  const hdc::Model model = train_model(job, encoder);
  const hdc::Hypervectors queries = encoder.encode(job.data.test.features);
  const hdc::Searcher searcher(model, queries.bits());
  std::vector<Label> predictions;
  job.time("item_s", queries.rows(), [&] { predictions = searcher.predict(queries); });
  job.save("classes", model.words);
  save_vectors(job, "queries", queries);
  job.save("predictions", predictions);
}

void time_faults(const Job& job) {
  const hdc::Encoder encoder = make_encoder(job);
  const hdc::Model model = train_model(job, encoder);
  const hdc::Hypervectors queries = encoder.encode(job.data.test.features);
  const faultsim::Baseline baseline(model, queries, job.data.test.labels);
  faultsim::TrialRunner runner(baseline, job.point.fault_config(),
                               {&job.point.memory.protection, 1}, job.point.seed);
  const faultsim::TrialResult first = runner.run(0).front();
  std::uint64_t trial = 0;
  job.time("item_s", queries.rows(), [&] { static_cast<void>(runner.run(++trial)); });
  job.save("classes", model.words);
  save_vectors(job, "queries", queries);
  job.save("predictions", first.predictions);
  job.save("flips", std::vector{first.outcome.flips.total()});
  job.save("masks", flip_masks(job, model, std::min(replayed_queries, queries.rows())));
}

void time_platform(const Job& job) {
  const hdc::Encoder encoder = make_encoder(job);
  const hdc::Model model = train_model(job, encoder);
  platforms::Design design;
  design.platform = job.point.platform;
  design.classifier.classes = model.classes();
  design.classifier.dimensions = model.dimensions();
  design.classifier.query_bits = encoder.bits();
  design.classifier.quantizer = job.point.model.quantizer;
  design.classifier.encoder = encoder;
  platforms::InferenceJob inference;
  inference.model = &model;
  inference.features = &job.data.train.features;
  inference.faults = job.point.fault_config();
  platforms::RunOptions every_query;
  every_query.window.reset();

  platforms::Simulation simulation;
  double energy_j = 0;
  job.time("item_s", inference.features->rows(), [&] {
    simulation = platforms::simulate_inference(design, inference, every_query);
    energy_j = platforms::price(design, simulation.phases.front()).total_j();
  });
  job.save("features", *inference.features);
  save_tables(job, encoder);
  job.save("classes", model.words);
  job.save("predictions", simulation.trials.front().predictions);
  job.save("energy_j", std::vector{energy_j});
}

void time_classifier(const Job& job) {
  hdc::Model model;
  job.time("train_s", 1, [&] { model = train_model(job, make_encoder(job)); });
  const hdc::Encoder encoder = make_encoder(job);
  const hdc::Searcher searcher(model, encoder.bits());
  std::vector<Label> predictions;
  job.time("item_s", job.data.test.labels.size(),
           [&] { predictions = searcher.predict(encoder.encode(job.data.test.features)); });
  job.save("predictions", predictions);
  job.save("train_features", job.data.train.features);
  job.save("train_labels", job.data.train.labels);
  job.save("features", job.data.test.features);
  job.save("labels", job.data.test.labels);
}

}  // namespace hdsim::bench
