#include <algorithm>
#include <cmath>
#include <set>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include "datasets/feature_rows.hpp"
#include "datasets/stratified.hpp"
#include "datasets/summary.hpp"
#include "formats/checksum.hpp"
#include "tests/datasets/fixtures.hpp"
#include "tests/support/scratch_folder.hpp"

namespace hdsim::tests {
namespace {

using Counts = std::vector<std::size_t>;

Counts class_sizes(const std::vector<Label>& labels, std::size_t classes) {
  Counts counts(classes);
  for (const Label label : labels) {
    ++counts.at(label);
  }
  return counts;
}

/// 70, 29 and 1 samples of three classes, whose feature rises with their row.
std::string uneven_classes() {
  std::string text;
  for (int row = 0; row < 100; ++row) {
    text += std::to_string(2 * row) + (row < 70 ? ",a\n" : row < 99 ? ",b\n" : ",c\n");
  }
  return text;
}

TEST_CASE("features are scaled by the training range, and test values saturate") {
  const datasets::Dataset data = load_bytes("1700000000,7,-6e17,a\n1700000255,7,6e17,b\n",
                                            "1700000001,9,0,a\n0,0,-1e300,b\n2e9,7,1e300,b\n");
  CHECK(data.train.features == Matrix<Feature>(2, 3, {-128, 0, -128, 127, 0, 127}));
  CHECK(data.test.features == Matrix<Feature>(3, 3, {-127, 0, 0, -128, 0, -128, 127, 0, 127}));
}

TEST_CASE("rows keep their exact values, whichever type their block takes") {
  constexpr std::size_t width = 3000;
  const std::vector<double> values{0, 255, 7, 256, -1, 0.5, 1, 2, 0.1, 1e300, 16777217, 3, 9};
  datasets::FeatureRows rows;
  for (const double value : values) {
    rows.append(std::vector(width, value));
  }
  for (std::size_t row = 0; row < values.size(); ++row) {
    CHECK(rows.at(row, width - 1) == values[row]);
  }
}

TEST_CASE("the split holds out a fifth of each class, and no class entirely") {
  const datasets::Dataset data = load_bytes(uneven_classes(), "", keeping_first_column());
  CHECK(class_sizes(data.train.labels, 3) == Counts{56, 23, 1});
  CHECK(class_sizes(data.test.labels, 3) == Counts{14, 6, 0});
  check_refused([] { load_bytes("1,a\n2,b\n", ""); }, {"none is left to test"});
}

TEST_CASE("limits take a stratified sample") {
  datasets::DatasetConfig config = keeping_first_column();
  config.train_limit = 11;
  config.test_limit = 1000;
  const datasets::Dataset data = load_bytes(uneven_classes(), uneven_classes(), config);
  CHECK(class_sizes(data.train.labels, 3) == Counts{7, 3, 1});
  CHECK(data.test.labels.size() == 100);
  config.train_limit = 2;
  check_refused([&] { load_bytes(uneven_classes(), "", config); }, {"train_limit", "3 classes"});
}

TEST_CASE("a stratified sample is of the size asked for, without repeats, and in proportion") {
  RandomStream random(3, "test");
  for (int round = 0; round < 100; ++round) {
    const std::size_t classes = 2 + random.below(3);
    std::vector<Label> labels(200 + random.below(100));
    std::generate(labels.begin(), labels.end(),
                  [&] { return static_cast<Label>(random.below(classes)); });
    const std::size_t count = 20 + random.below(180);
    const auto rows =
        datasets::stratified_sample(datasets::all_rows(labels.size()), labels, count, random);
    REQUIRE(std::set(rows.begin(), rows.end()).size() == count);
    const auto is_first = [&](std::size_t row) { return labels[row] == 0; };
    const double share =
        static_cast<double>(class_sizes(labels, classes)[0]) / static_cast<double>(labels.size());
    const auto drawn = static_cast<double>(std::count_if(rows.begin(), rows.end(), is_first));
    CHECK(std::abs(drawn - share * static_cast<double>(count)) < 1.5);
  }
}

TEST_CASE("the digest follows what the model sees") {
  CHECK(sha256("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  const std::string digest = load_bytes("0,a\n2,b\n", "1,a\n").sha256;
  CHECK(load_bytes("x;y\n0,0;a\n2,0;b\n", "1;a\n").sha256 == digest);
  CHECK(load_bytes("0,a\n2,b\n", "1,b\n").sha256 != digest);
  CHECK(load_bytes("0,a\n2,b\n", "2,a\n").sha256 != digest);
}

/// The accuracy of the nearest class mean.
double nearest_mean_accuracy(const datasets::Dataset& data) {
  const std::size_t classes = data.class_names.size();
  const std::size_t features = data.train.features.columns();
  const Counts sizes = class_sizes(data.train.labels, classes);
  Matrix<double> means(classes, features);
  for (std::size_t row = 0; row < data.train.labels.size(); ++row) {
    const Label label = data.train.labels[row];
    for (std::size_t f = 0; f < features; ++f) {
      means.row(label)[f] += data.train.features.row(row)[f] / static_cast<double>(sizes[label]);
    }
  }
  double right = 0;
  for (std::size_t row = 0; row < data.test.labels.size(); ++row) {
    std::vector<double> distances(classes);
    for (std::size_t at = 0; at < classes * features; ++at) {
      distances[at / features] +=
          std::pow(means.values()[at] - data.test.features.row(row)[at % features], 2);
    }
    const auto nearest = std::min_element(distances.begin(), distances.end()) - distances.begin();
    right += nearest == data.test.labels[row] ? 1 : 0;
  }
  return right / static_cast<double>(data.test.labels.size());
}

TEST_CASE("synthetic data is seeded and learnable, but not perfectly") {
  datasets::DatasetConfig config;
  config.synthetic = {.features = 40, .classes = 10, .samples = 3000};
  const datasets::Dataset data = load(config, 1);
  CHECK(class_sizes(data.test.labels, 10) == Counts(10, 60));
  CHECK(nearest_mean_accuracy(data) > 0.85);
  CHECK(nearest_mean_accuracy(data) < 1);
  CHECK(load(config, 1).sha256 == data.sha256);
  CHECK(load(config, 2).sha256 != data.sha256);
  config.synthetic = {.features = 100'000, .classes = 2, .samples = 100'000};
  check_refused([&] { (void)load(config, 1); }, {"dataset.synthetic.samples"});
}

TEST_CASE("a named set is looked for in the data folder, then where a package puts it") {
  const ScratchFolder folder;
  datasets::NamedSet set;
  set.name = "tiny-set";
  set.folder = "tiny";
  set.system_folder = folder.path() / "system";
  set.files = with_label("p", {"q"}).files;
  set.files.train = "all.zip/rows.csv";
  set.downloads.emplace_back();
  const datasets::Catalogue catalogue{{set}, folder.path()};
  datasets::DatasetConfig config;
  config.name = "Tiny_Set";
  CHECK_THROWS_AS((void)load(config, 1, catalogue), datasets::MissingDataError);
  check_refused([&] { (void)load(config, 1, catalogue); }, {"hdsim data fetch tiny-set"});

  const auto install = [&](const std::filesystem::path& into, const std::string& rows) {
    std::filesystem::create_directory(folder.path() / into);
    folder.write(into / "all.zip", zipped({{"rows.csv", "x,p,q\n" + rows}}));
  };
  install("system", "1,a,c\n5,b,d\n3,b,d\n");
  CHECK(load(config, 1, catalogue).class_names == std::vector<std::string>{"a", "b"});
  install("tiny", "1,e,g\n5,f,h\n3,f,h\n");
  CHECK(load(config, 1, catalogue).class_names == std::vector<std::string>{"e", "f"});
  config.files.label = "q";
  CHECK(load(config, 1, catalogue).class_names == std::vector<std::string>{"g", "h"});

  config.name = "huge";
  check_refused([&] { (void)load(config, 1, catalogue); }, {"\"huge\"", "tiny-set"});
}

TEST_CASE("a summary tells how a file was understood") {
  const ScratchFolder folder;
  datasets::DataFiles files = with_label("", {"id"}).files;
  files.train = folder.write("a.csv", "Trial\nid;x;kind\nr1;0,5;b\nr2;-2;a\nr3;4;b\n");
  const datasets::FileSummary summary = datasets::summarize(files).at(0);
  CHECK(summary.format ==
        "text separated by semicolons, with decimal commas and a header on line 2");
  CHECK(summary.samples == 3);
  CHECK(summary.label_source == "column 3 (\"kind\")");
  CHECK(summary.unused_columns == std::vector<std::string>{"column 1 (\"id\")"});
  REQUIRE(summary.features.size() == 1);
  CHECK(summary.features[0].first == 0.5);
  CHECK(summary.features[0].min == -2);
  CHECK(summary.classes.at(1).samples == 2);
}

}  // namespace
}  // namespace hdsim::tests
