// Which rows are held out, and which values set a feature's range.

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "core/random.hpp"
#include "tests/datasets/fixtures.hpp"
#include "tests/support/scratch_folder.hpp"

namespace hdsim::tests {
namespace {

using RowText = std::function<std::string(int row)>;

std::string table_of(int rows, const RowText& row_text) {
  std::string text;
  for (int row = 0; row < rows; ++row) {
    text += row_text(row) + "\n";
  }
  return text;
}

/// The training range of a lone feature. Unless told, the rows' classes alternate.
std::pair<double, double> range_of(int rows, const std::function<double(int row)>& value,
                                   const std::function<int(int row)>& label = {}) {
  const std::string text = table_of(rows, [&](int row) {
    return fmt::format("{},{}", value(row), label ? label(row) : row % 2);
  });
  const datasets::Dataset data = load_bytes(text, text, keeping_first_column());
  return {data.feature_min[0], data.feature_max[0]};
}

/// The rows that are held out of 200, which the first feature numbers.
std::set<int> held_rows(const RowText& rest, std::uint64_t seed,
                        datasets::DatasetConfig config = {}) {
  const ScratchFolder folder;
  config.files.keep = {"1"};
  config.files.train = folder.write(
      "all.csv", table_of(200, [&](int row) { return fmt::format("{},{}", 2 * row, rest(row)); }));
  const datasets::Dataset data = datasets::load(config, seed);
  REQUIRE(data.feature_min.size() == 1);
  std::set<int> held;
  for (int row = 0; row < 200; ++row) {
    held.insert(row);
  }
  const double step = (data.feature_max[0] - data.feature_min[0]) / 255;
  for (const Feature value : data.train.features.values()) {
    held.erase(static_cast<int>(std::lround((data.feature_min[0] + (value + 128) * step) / 2)));
  }
  return held;
}

/// How many runs of neighbours the rows form, with the last row next to the first.
std::ptrdiff_t runs_in(const std::set<int>& rows) {
  return std::ranges::count_if(rows, [&](int row) { return !rows.contains((row + 1) % 200); });
}

TEST_CASE("wild values do not set a range, however small the set") {
  const std::pair<double, double> plain{0, 9};
  for (const int rows : {12, 30, 5000}) {
    for (const double wild : {-9999.0, -99.0, 1e30}) {
      CAPTURE(rows);
      CHECK(range_of(rows, [&](int row) { return row == 11 ? wild : row % 10; }) == plain);
    }
  }
  // A code for a missing reading, in every seventh row.
  CHECK(range_of(700, [](int row) { return row % 7 == 3 ? -999 : row % 10; }) == plain);
  // Glitches of any size and sign.
  CHECK(range_of(700, [](int row) {
          return row % 33 == 32 ? std::pow(-row, 3 + row % 2) : row % 10;
        }) == plain);
  CHECK(range_of(100, [](int row) { return row == 50 ? -9999 : row / 3 % 2; }) ==
        std::pair{0.0, 1.0});
}

TEST_CASE("sparse features, heavy tails and the marks of a rare class keep their range") {
  CHECK(range_of(500, [](int row) { return row == 7 ? 255 : row == 9 ? 3 : 0; }).second == 255);
  CHECK(range_of(500, [](int row) { return row % 25 == 0 ? 250 + row % 3 : 0; }) ==
        std::pair{0.0, 252.0});
  CHECK(range_of(500, [](int row) { return std::pow(2.0, row % 60); }).second == 0x1p59);
  CHECK(range_of(500, [](int row) { return row % 9 == 0 ? 1e6 + row : row % 10; }).second ==
        1e6 + 495);
  CHECK(range_of(
            500, [](int row) { return row < 5 ? 1000 : row % 10; },
            [](int row) { return row < 5 ? 2 : row % 2; })
            .second == 1000);
}

TEST_CASE("a wild row sets no range, not even that of a sparse feature") {
  const std::string text = table_of(100, [](int row) {
    return row == 40 ? "-9999,-9999,-9999,-9999,0"
                     : fmt::format("{},{},0,{},{}", row % 7, row % 11, row == 3 ? 5 : 0, row % 2);
  });
  const datasets::Dataset data = load_bytes(text, text);
  CHECK(data.feature_min == std::vector<double>{0, 0, 0, 0});
  CHECK(data.feature_max == std::vector<double>{6, 10, 0, 5});
}

TEST_CASE("one block of each class is held out, and the seed places it") {
  const RowText mixed = [](int row) { return std::to_string(row % 2); };
  const RowText sorted = [](int row) { return std::to_string(row / 100); };
  std::set<std::set<int>> choices;
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    const std::set<int> held = held_rows(mixed, seed);
    CHECK(held.size() == 40);
    CHECK(runs_in(held) == 1);
    CHECK(runs_in(held_rows(sorted, seed)) == 2);
    choices.insert(held);
  }
  CHECK(choices.size() == 5);
  datasets::DatasetConfig scattered;
  scattered.split = datasets::Split::Random;
  CHECK(runs_in(held_rows(mixed, 1, scattered)) > 20);
}

TEST_CASE("a group stays on one side, and its column is no feature") {
  datasets::DatasetConfig config;
  config.files.group = "2";
  const RowText subjects = [](int row) {
    return fmt::format("{} {},{}", row < 100 ? "Subject" : "subject ", row % 10, row / 10 % 2);
  };
  const RowText machines = [](int row) { return fmt::format("{},{}", row % 4, row % 2); };
  std::set<std::set<int>> choices;
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    const std::set<int> held = held_rows(subjects, seed, config);
    CHECK(held.size() == 40);
    CHECK(std::ranges::all_of(held, [&](int row) { return held.contains((row + 10) % 200); }));
    choices.insert(held);
    // Each class has two machines, and is tested on one.
    CHECK(held_rows(machines, seed, config).size() == 100);
  }
  CHECK(choices.size() > 2);
  check_refused(
      [&] { held_rows([](int row) { return fmt::format("{0},{0}", row % 2); }, 1, config); },
      {"each group in column 2", "dataset.group"});
  check_refused([&] { held_rows([](int row) { return row == 50 ? ",1" : "7,0"; }, 1, config); },
                {"all.csv:51", "group is missing"});
}

}  // namespace
}  // namespace hdsim::tests
