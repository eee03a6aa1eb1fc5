#include <functional>
#include <string>

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "core/random.hpp"
#include "tests/datasets/fixtures.hpp"
#include "tests/support/scratch_folder.hpp"

namespace hdsim::tests {
namespace {

/// 90 rows of three classes, sorted by class.
std::string table_of(const std::string& header, const std::function<std::string(int)>& cells) {
  std::string text = header + "\n";
  RandomStream noise(1, "noise");
  for (int row = 0; row < 90; ++row) {
    text += fmt::format("{:.3f},{}\n", noise.unit(), cells(row));
  }
  return text;
}

std::string with_column(const std::function<double(int)>& value) {
  return table_of("noise,n,kind",
                  [&](int row) { return fmt::format("{},{}", value(row), row / 30); });
}

TEST_CASE("a column that counts the rows one by one is left out, wherever it is") {
  const datasets::Dataset data = load_bytes(with_column([](int row) { return row + 7; }), "");
  CHECK(data.feature_names == std::vector<std::string>{"noise"});
}

TEST_CASE("any other counter or clock is a feature only if the study says so") {
  const std::vector<std::pair<std::string, std::function<double(int)>>> kinds{
      {"gaps", [](int row) { return 1000 + 3 * row + row % 3; }},
      {"a clock", [](int row) { return 1.7e9 + 0.51 * row; }},
      {"a coarse clock", [](int row) { return 1'700'000'000 + row / 4; }},
      {"newest first", [](int row) { return -0.5 * row; }},
      {"a new start for each recording", [](int row) { return row % 30; }},
      {"shuffled, with gaps", [](int row) { return row * 37 % 113; }},
  };
  for (const auto& kind : kinds) {
    INFO(kind.first);
    const std::string text = with_column(kind.second);
    check_refused([&] { load_bytes(text, ""); }, {"column 2", "dataset.ignore", "dataset.keep"});
    CHECK(load_bytes(text, "", with_label("", {"n"})).feature_names.size() == 1);
    datasets::DatasetConfig config;
    config.files.keep = {"n"};
    CHECK(load_bytes(text, "", config).feature_names.size() == 2);
  }
}

TEST_CASE("measurements are not taken for counters") {
  RandomStream random(2, "measurements");
  double walk = 0;
  const std::vector<std::function<double(int)>> kinds{
      [&](int /*row*/) { return walk += random.unit() - 0.5; },
      [&](int /*row*/) { return static_cast<double>(random.next() % 1'000'000); },
      [](int row) { return row / 30; },
      [](int row) { return row == 40; },
      [](int row) { return row % 24; },
  };
  for (const auto& kind : kinds) {
    CHECK(load_bytes(with_column(kind), "").feature_names.size() == 2);
  }
}

TEST_CASE("one-hot columns are one label, once the study says so") {
  const auto hot = [](int row) {
    return fmt::format("{},{},{}", row < 30, row / 30 == 1, row >= 60);
  };
  const std::string text = table_of("noise,ash,elm,oak", hot);
  check_refused([&] { load_bytes(text, ""); }, {"one-hot", "dataset.label to 2..4"});
  check_refused([&] { load_bytes(text, "", with_label("ash")); }, {"one-hot"});

  const std::string plain =
      table_of("noise,kind", [](int row) { return std::to_string(row / 30); });
  const std::string expected = load_bytes(plain, plain).sha256;
  CHECK(load_bytes(text, text, with_label("2..4")).sha256 == expected);
  CHECK(load_bytes(text, text, with_label("ash..oak")).sha256 == expected);
  check_refused([&] { load_bytes(text, "", with_label("2..3")); }, {"train.csv:62", "one-hot"});
}

TEST_CASE("a file of labels may be one-hot, or have the header that pandas gives it") {
  const ScratchFolder folder;
  const auto labels_from = [&](const std::string& text) {
    datasets::DatasetConfig config;
    config.files.train_labels = config.files.test_labels = folder.write("y.csv", text);
    return load_bytes("1,5\n4,2\n3,3\n", "1,5\n4,2\n3,3\n", config).train.labels;
  };
  for (const char* text :
       {"0,0,1\n1,0,0\n0,1,0\n", "0\n2\n0\n1\n", ",0\n0,2\n1,0\n2,1\n", "1,2\n2,0\n3,1\n"}) {
    CAPTURE(text);
    CHECK(labels_from(text) == std::vector<Label>{2, 0, 1});
  }
  check_refused([&] { labels_from("1\n2\n0\n1\n"); }, {"4 labels for the 3 samples"});
}

}  // namespace
}  // namespace hdsim::tests
