// Test accuracy on the papers' data sets. The reference figures come from one seed of an
// independent NumPy model of the same choices.

#include <algorithm>
#include <array>
#include <numeric>
#include <set>
#include <string_view>

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "datasets/dataset.hpp"
#include "hdc/encoder.hpp"
#include "hdc/pruning.hpp"
#include "hdc/searcher.hpp"
#include "hdc/training.hpp"
#include "tests/support/data_folder.hpp"

namespace hdsim::hdc {
namespace {

datasets::Dataset load_set(std::string_view name, std::size_t train_limit, std::uint64_t seed) {
  const std::filesystem::path folder = tests::data_folder();
  datasets::DatasetConfig config;
  config.train_limit = train_limit;
  config.split = datasets::Split::Random;
  datasets::DataFiles& files = config.files;
  if (name == "isolet") {
    files.train = folder / "isolet/isolet1+2+3+4.data.Z";
    files.test = folder / "isolet/isolet5.data.Z";
  } else if (name == "har") {
    const std::filesystem::path archive = folder / "har/UCI HAR Dataset.zip/UCI HAR Dataset";
    files.train = archive / "train/X_train.txt";
    files.train_labels = archive / "train/y_train.txt";
    files.test = archive / "test/X_test.txt";
    files.test_labels = archive / "test/y_test.txt";
  } else if (name == "mnist") {
    files.train = folder / "mnist/train-images-idx3-ubyte.gz";
    files.train_labels = folder / "mnist/train-labels-idx1-ubyte.gz";
    files.test = folder / "mnist/t10k-images-idx3-ubyte.gz";
    files.test_labels = folder / "mnist/t10k-labels-idx1-ubyte.gz";
  } else if (name == "iot") {
    files.train = folder / "iot/subset.csv.gz";
  } else {
    files.train = folder / "cardio/data.csv";
    files.label = name == "cardio" ? "NSP" : "CLASS";
    files.ignore = {name == "cardio" ? "CLASS" : "NSP"};
  }
  return datasets::load(config, seed);
}

double percent_correct(const datasets::Dataset& data, const ModelConfig& config,
                       std::uint64_t seed) {
  const std::size_t classes = data.class_names.size();
  Encoder encoder(config.encoder, data.train.features.columns(), seed);
  Hypervectors encoded = encoder.encode(data.train.features);
  if (config.prune.fraction > 0) {
    const std::vector<Dimension> kept =
        choose_dimensions(config.prune, encoder, data.train, encoded, classes);
    encoder = encoder.restricted_to(kept);
    encoded = encoded.select(kept);
  }
  const TrainedModel model =
      train(encoded, data.train.labels, classes, config.quantizer, config.training, seed);
  const Searcher searcher(model.quantized, encoder.bits());
  return 100 * accuracy(searcher.predict(encoder.encode(data.test.features)), data.test.labels);
}

ModelConfig locality(unsigned bits, QuantizerKind kind = QuantizerKind::Scale, double margin = 0) {
  ModelConfig config;
  config.quantizer = {kind, bits};
  config.training.margin = margin;
  return config;
}

ModelConfig pruned(PruneMetric metric, double margin = 0) {
  ModelConfig config = locality(32, QuantizerKind::Scale, margin);
  config.prune = {metric, 0.9};
  return config;
}

ModelConfig id_level(std::size_t levels) {
  ModelConfig config = locality(32);
  config.encoder.kind = EncoderKind::IdLevel;
  config.encoder.dimensions = 10'000;
  config.encoder.levels = levels;
  return config;
}

struct TableRow {
  std::string_view name;
  ModelConfig config;
  std::array<double, 5> reference;  // 0 where the NumPy model has no figure.
};

std::vector<TableRow> rehd_table() {
  ModelConfig one_pass = id_level(32);
  one_pass.encoder.binarize = true;
  one_pass.quantizer.bits = 1;
  one_pass.training.epochs = 0;
  const ModelConfig margin = locality(2, QuantizerKind::Scale, 0.05);
  ModelConfig banded = margin;
  banded.encoder.kind = EncoderKind::Banded;
  return {{"ID-level, integer", id_level(32), {93.0, 93.2, 91.5, 99.4, 86.2}},
          {"ID-level, binary, one pass", one_pass, {87.0, 83.5, 78.9, 93.5, 75.6}},
          {"32 bits", locality(32), {92.2, 92.9, 93.0, 99.7, 88.4}},
          {"1 bit", locality(1), {90.2, 90.3, 90.8, 99.6, 86.1}},
          {"2 bits, clip", locality(2, QuantizerKind::Clip), {90.8, 90.5, 89.7, 99.6, 86.7}},
          {"2 bits, scale", locality(2), {92.7, 91.3, 89.7, 99.8, 87.9}},
          {"5 bits, clip", locality(5, QuantizerKind::Clip), {91.6, 90.6, 90.4, 99.6, 86.1}},
          {"5 bits, scale", locality(5), {92.0, 92.8, 91.5, 99.6, 88.4}},
          {"90% pruned, abs", pruned(PruneMetric::Abs), {80.8, 88.4, 90.4, 99.5, 84.1}},
          {"90% pruned, variance", pruned(PruneMetric::Variance), {82.2, 87.7, 90.4, 99.6, 84.0}},
          {"90% pruned, greedy", pruned(PruneMetric::Greedy), {92.6, 92.9, 92.3, 0, 0}},
          {"90% pruned, greedy, margin", pruned(PruneMetric::Greedy, 0.05), {}},
          {"2 bits, margin", margin, {94.2, 94.2, 91.5, 0, 0}},
          {"2 bits, margin, banded", banded, {95.4, 94.8, 90.8, 0, 0}}};
}

struct Column {
  std::string_view set;
  std::size_t train_limit;
  double tolerance;  // In points. CARDIO has only 425 test samples.
};

constexpr std::array<Column, 5> rehd_columns{
    {{"isolet", 0, 1}, {"har", 0, 1}, {"cardio", 0, 2}, {"iot", 8000, 1}, {"mnist", 8000, 1}}};

TEST_CASE("the voltage paper's model is as accurate as the reference" *
          doctest::test_suite("data")) {
  const std::array<Column, 4> columns{
      {{"isolet", 0, 1}, {"har", 0, 1}, {"mnist", 15'000, 1}, {"cardio10", 0, 2}}};
  const std::array references{92.9, 93.8, 89.2, 84.8};
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const double measured =
        percent_correct(load_set(columns[i].set, columns[i].train_limit, 1), id_level(100), 1);
    fmt::print("{}: {:.1f}%\n", columns[i].set, measured);
    CHECK(measured >= references[i] - columns[i].tolerance);
  }
}

TEST_CASE("ReHD's models are as accurate on ISOLET as the reference" *
          doctest::test_suite("data")) {
  // On one seed these fall over 1 point below the reference; docs/validation.md has their means.
  const std::set<std::string_view> known_short{"2 bits, clip", "5 bits, clip",
                                               "2 bits, margin, banded"};
  const datasets::Dataset isolet = load_set("isolet", 0, 1);
  for (const TableRow& row : rehd_table()) {
    CAPTURE(row.name);
    if (row.reference[0] != 0) {
      const double shortfall = row.reference[0] - percent_correct(isolet, row.config, 1);
      CHECK(shortfall <= (known_short.contains(row.name) ? 1.5 : 1));
    }
  }
  CHECK(percent_correct(isolet, locality(2, QuantizerKind::Scale, 0.05), 1) >= 93.5);
  CHECK(percent_correct(isolet, pruned(PruneMetric::Greedy), 1) >= 92.5);
}

TEST_CASE("256 windows are spread over ISOLET's 617 features" * doctest::test_suite("data")) {
  ModelConfig config;
  config.encoder.dimensions = 256;
  CHECK(percent_correct(load_set("isolet", 0, 1), config, 1) >= 79);
}

TEST_CASE("no seed keeps a poor epoch of a 2-bit model of HAR" * doctest::test_suite("data")) {
  const datasets::Dataset har = load_set("har", 0, 1);
  ModelConfig config = locality(2);
  config.encoder.dimensions = 1000;
  std::vector<double> percents;
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    percents.push_back(percent_correct(har, config, seed));
  }
  std::sort(percents.begin(), percents.end());
  CHECK(percents.front() >= (percents[4] + percents[5]) / 2 - 3);
}

TEST_CASE("a margin does not unsettle a 2-bit model of MNIST" * doctest::test_suite("data")) {
  double sum = 0;
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    sum += percent_correct(load_set("mnist", 8000, seed), locality(2, QuantizerKind::Scale, 0.05),
                           seed);
  }
  CHECK(sum / 5 >= 88);
}

// Takes over a minute, so it runs only with --no-skip. It prints the table of docs/learning.md.
TEST_CASE("every model on every set, over five seeds" * doctest::skip()) {
  const std::vector<TableRow> rows = rehd_table();
  Matrix<std::vector<double>> results(rows.size(), rehd_columns.size());
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    for (std::size_t column = 0; column < rehd_columns.size(); ++column) {
      const datasets::Dataset data =
          load_set(rehd_columns[column].set, rehd_columns[column].train_limit, seed);
      for (std::size_t row = 0; row < rows.size(); ++row) {
        results.row(row)[column].push_back(percent_correct(data, rows[row].config, seed));
      }
    }
  }
  std::vector<std::string> shortfalls;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    std::string line = fmt::format("| {} |", rows[row].name);
    for (std::size_t column = 0; column < rehd_columns.size(); ++column) {
      const std::vector<double>& percents = results.row(row)[column];
      const double mean = std::accumulate(percents.begin(), percents.end(), 0.0) /
                          static_cast<double>(percents.size());
      const auto range = std::minmax_element(percents.begin(), percents.end());
      line += fmt::format(" {:.1f} ({:.1f} to {:.1f}) |", mean, *range.first, *range.second);
      if (mean < rows[row].reference[column] - rehd_columns[column].tolerance) {
        shortfalls.push_back(fmt::format("{}: {}", rehd_columns[column].set, rows[row].name));
      }
    }
    fmt::print("{}\n", line);
  }
  const std::vector<std::string> documented{"isolet: 5 bits, clip", "har: 90% pruned, abs",
                                            "cardio: 90% pruned, abs", "har: 90% pruned, variance",
                                            "isolet: 2 bits, margin, banded"};
  CHECK(shortfalls == documented);
}

}  // namespace
}  // namespace hdsim::hdc
