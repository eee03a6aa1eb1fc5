#include <algorithm>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include "core/random.hpp"
#include "formats/binary/npy.hpp"
#include "formats/binary/npz.hpp"
#include "hdc/import.hpp"
#include "hdc/searcher.hpp"
#include "hdc/training.hpp"
#include "model_file/model_export.hpp"
#include "model_file/model_reader.hpp"
#include "os/tool.hpp"
#include "tests/study/config/loading.hpp"
#include "tests/support/data_folder.hpp"
#include "tests/support/scratch_folder.hpp"

namespace hdsim::tests {
namespace {

using Labels = std::vector<Label>;

NpzEntry float_entry(const std::string& name, const std::vector<float>& values,
                     const std::vector<std::size_t>& shape) {
  return {name, to_npy(std::span(values), shape)};
}

/// A model of two classes and three dimensions, with `changes` in place of its arrays or beside
/// them.
model_file::ImportedModel read_small_model(std::vector<NpzEntry> changes) {
  for (const NpzEntry& entry :
       {float_entry("classes", {5, -1, 0, -2, 3, 1}, {2, 3}),
        float_entry("queries", {1, -1, 1, -1, 1, 1}, {2, 3}), float_entry("labels", {0, 1}, {2})}) {
    if (std::none_of(changes.begin(), changes.end(),
                     [&](const NpzEntry& e) { return e.name == entry.name; })) {
      changes.push_back(entry);
    }
  }
  std::erase_if(changes, [](const NpzEntry& entry) { return entry.npy.empty(); });
  const ScratchFolder folder;
  return model_file::read_model(folder.write("model.npz", to_npz(changes)));
}

Labels predictions_of(const model_file::ImportedModel& imported,
                      const hdc::QuantizerConfig& quantizer) {
  const hdc::Model model = hdc::import_model(imported.classes, quantizer).quantized;
  return hdc::Searcher(model, imported.queries.bits()).predict(imported.queries);
}

/// Noisy samples of three classes, with a constant feature.
std::string noisy_rows(std::uint64_t seed) {
  const std::vector<std::string> names{"a", "\u732B", "the rest"};
  RandomStream random(seed, "test");
  std::string text;
  for (std::size_t row = 0; row < 40; ++row) {
    for (std::size_t feature = 0; feature < 9; ++feature) {
      text += std::to_string(random.unit() + (feature % 3 == row % 3 ? 0.7 : 0)) + ",";
    }
    text += "4," + names[row % 3] + "\n";
  }
  return text;
}

/// Trains a pruned model and exports it to model.npz, beside its samples in test.csv.
hdc::Model export_trained(const ScratchFolder& folder, hdc::EncoderConfig config,
                          const hdc::QuantizerConfig& quantizer) {
  datasets::DatasetConfig files;
  files.files.train = folder.write("train.csv", noisy_rows(1));
  files.files.test = folder.write("test.csv", noisy_rows(2));
  files.feature_bits = config.feature_bits;
  const datasets::Dataset data = datasets::load(files, 1);
  if (config.kind == hdc::EncoderKind::Patch) {
    config.window = 2;
    config.image_columns = 5;
  }
  config.dimensions = 200;
  config.density = 0.3;
  std::vector<hdc::Dimension> kept;
  for (hdc::Dimension dimension = 1; dimension < config.dimensions;
       dimension += 1 + dimension % 3) {
    kept.push_back(dimension);
  }
  hdc::Encoder encoder = hdc::Encoder(config, data.feature_min.size(), 1).restricted_to(kept);
  if (config.kind == hdc::EncoderKind::Patch) {
    encoder = encoder.centred_on(data.train.features);
  }
  hdc::Model model =
      hdc::train(encoder.encode(data.train.features), data.train.labels, 3, quantizer, {}, 1)
          .quantized;
  const hdc::Hypervectors queries = encoder.encode(data.test.features);
  model_file::write_model(folder.path() / "model.npz",
                          {model, queries, data.test.labels, &encoder, &data.test.features, &data});
  return model;
}

hdc::EncoderConfig encoder_of_kind(hdc::EncoderKind kind) {
  hdc::EncoderConfig config;
  config.kind = kind;
  return config;
}

TEST_CASE("classes of zeros and ones that are not Boolean are ambiguous") {
  const NpzEntry classes = float_entry("classes", {1, 0, 1, 0, 1, 1}, {2, 3});
  CHECK(refusal_of([&] { return read_small_model({classes}); }).find("only 0 and 1") !=
        std::string::npos);
}

TEST_CASE("a model is read from floats, and needs no predictions") {
  const model_file::ImportedModel model = read_small_model({});
  CHECK(model.classes == Matrix<double>(2, 3, {5, -1, 0, -2, 3, 1}));
  CHECK(model.queries.binary());
  CHECK(model.labels == Labels{0, 1});
  CHECK(model.predictions.empty());
  CHECK(read_small_model({float_entry("predictions", {1, 1}, {2, 1})}).predictions == Labels{1, 1});
  CHECK(read_small_model({float_entry("unrelated", {7}, {})}).sha256 == model.sha256);
  CHECK(read_small_model({float_entry("queries", {1, 1, 1, -1, 1, 1}, {2, 3})}).sha256 !=
        model.sha256);
}

TEST_CASE("normalised weights are not truncated to zeros") {
  const auto model =
      read_small_model({float_entry("classes", {.98F, -.2F, 0, -.53F, .8F, .27F}, {2, 3})});
  CHECK(predictions_of(model, {hdc::QuantizerKind::Clip, 8}) == Labels{0, 1});
}

TEST_CASE("truth values are read as -1 and +1") {
  const std::vector<std::uint8_t> bits{1, 0, 1, 0, 1, 1};
  const std::string npy = to_npy(ElementKind::Boolean, 1, std::as_bytes(std::span(bits)), {2, 3});
  const model_file::ImportedModel model = read_small_model({{"classes", npy}, {"queries", npy}});
  CHECK(model.classes == Matrix<double>(2, 3, {1, -1, 1, -1, 1, 1}));
  CHECK(model.queries == read_small_model({}).queries);
}

TEST_CASE("one wide query, however late, widens them all") {
  std::vector<float> queries(std::size_t{50} * 3, -1);
  queries.back() = 300;
  const auto model = read_small_model({float_entry("queries", queries, {50, 3}),
                                       float_entry("labels", std::vector<float>(50), {50})});
  CHECK(model.queries.bits() == 10);
  CHECK(model.queries.row(0)[0] == -1);
  CHECK(model.queries.row(49)[2] == 300);
}

TEST_CASE("a malformed model names the array and the shapes") {
  const auto check = [](const NpzEntry& change, const std::string& part) {
    const std::string message = refusal_of([&] { return read_small_model({change}); });
    CHECK_MESSAGE(message.find(part) != std::string::npos, message);
  };
  check({"queries", ""}, "no array named queries, only classes, labels");
  check({"labels", "junk"}, "labels.npy: this is not a NumPy array");
  check(float_entry("classes", {1, 2, 3, 4, 5, 6}, {3, 2}),
        "classes has shape [3, 2] and queries has shape [2, 3]");
  check(float_entry("classes", {1, 2, 3}, {3}), "must be [k, D]");
  check(float_entry("classes", {1, 2, 3}, {1, 3}), "from 2 to");
  check(float_entry("labels", {0, 1, 1}, {3}),
        "labels has shape [3], but queries has shape [2, 3]");
  check(float_entry("labels", {1, 2}, {2}), "labels[1] is 2, but classes has 2 rows");
  check(float_entry("predictions", {0.5, 1}, {2}), "predictions[0] is 0.5");
  check(float_entry("format_version", {3}, {}), "format_version is 3");
  check(float_entry("bias", {1, 2, 3}, {3}), "bias has 3 numbers, but classes has 2 rows");
}

TEST_CASE("an export, imported again, is the same model with the same answers") {
  const ScratchFolder folder;
  for (const auto kind : {hdc::EncoderKind::Locality, hdc::EncoderKind::IdLevel}) {
    for (const auto& quantizer : names(hdc::QuantizerKind{})) {
      for (const unsigned bits : {1U, 2U, 5U, 16U, 32U}) {
        INFO(name_of(kind), " ", quantizer.name, " ", bits);
        const hdc::QuantizerConfig config{quantizer.value, bits};
        const hdc::Model model = export_trained(folder, encoder_of_kind(kind), config);
        const model_file::ImportedModel imported =
            model_file::read_model(folder.path() / "model.npz");
        CHECK(hdc::import_model(imported.classes, config).quantized == model);
        CHECK(predictions_of(imported, config) == imported.predictions);
      }
    }
  }
}

TEST_CASE("the manual's NumPy code reproduces an export" * doctest::test_suite("slow")) {
  std::vector<hdc::EncoderConfig> configs;
  for (const auto& kind : names(hdc::EncoderKind{})) {
    configs.push_back(encoder_of_kind(kind.value));
  }
  configs.emplace_back(encoder_of_kind(hdc::EncoderKind::IdLevel)).binarize = true;
  configs.emplace_back(encoder_of_kind(hdc::EncoderKind::IdLevel)).encoded_bits = 3;
  for (const unsigned bits : {1U, 3U}) {
    configs.emplace_back(encoder_of_kind(hdc::EncoderKind::IdLevel)).feature_bits = bits;
    configs.emplace_back(encoder_of_kind(hdc::EncoderKind::Patch)).feature_bits = bits;
  }
  for (const hdc::EncoderConfig& config : configs) {
    INFO(name_of(config.kind));
    const ScratchFolder folder;
    export_trained(folder, config, {});
    const std::filesystem::path source = HDSIM_SOURCE_DIR;
    CHECK(run_tool({{"/usr/bin/python3", source / "tests/model_file/check_recipe.py",
                     source / "docs/model-files.md", folder.path() / "model.npz",
                     folder.path() / "test.csv"}})
              .exit_code == 0);
  }
}

TEST_CASE("hex images hold two's complement words and the answers that they imply") {
  const ScratchFolder folder;
  const hdc::Hypervectors queries = hdc::import_queries({2, 2, {1, -1, -1, -1}});
  const Labels labels{0, 0};
  const hdc::Model model{5, {2, 2, {15, -1, -16, 2}}};
  model_file::write_hex_images(folder.path() / "hex", {model, queries, labels});
  CHECK(folder.read("hex/classes.hex") == "0f\n1f\n10\n02\n");
  CHECK(folder.read("hex/queries.hex") == "1\n0\n0\n0\n");
  CHECK(folder.read("hex/dots.hex") ==
        "0000000000000010\nffffffffffffffee\nfffffffffffffff2\n000000000000000e\n");
  CHECK(folder.read("hex/norms.hex") ==
        std::string(22, '0') + "e2\n" + std::string(21, '0') + "104\n");
  CHECK(folder.read("hex/predictions.hex") == "0\n1\n");
  CHECK(folder.read("hex/labels.hex") == "0\n0\n");
  CHECK(folder.read("hex/parameters.vh").find("localparam HD_WORD_BITS = 5;") != std::string::npos);
}

TEST_CASE("a torchhd model gives torchhd's own predictions" * doctest::test_suite("data")) {
  const model_file::ImportedModel imported =
      model_file::read_model(data_folder() / "samples/torchhd-isolet.npz");
  CHECK(imported.predictions.size() == 200);
  CHECK(predictions_of(imported, {hdc::QuantizerKind::Scale, 32}) == imported.predictions);
}

}  // namespace
}  // namespace hdsim::tests
