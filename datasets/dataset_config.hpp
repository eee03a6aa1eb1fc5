#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "core/named.hpp"
#include "core/samples.hpp"

namespace hdsim::datasets {

/// The files of a data set and their layout. An empty member is not given. A path may lead into an
/// archive, as in `set.zip/train.csv`. A column is a name from the header or a number from 1.
struct DataFiles {
  std::filesystem::path train;
  std::filesystem::path test;          ///< Else a fifth of each class of `train` is held out.
  std::filesystem::path train_labels;  ///< Else the labels are a column of `train`.
  std::filesystem::path test_labels;
  std::string label;                ///< The column of labels; else the last.
  std::vector<std::string> ignore;  ///< Columns that are not features.
  std::string group{};  ///< A column that names each row's subject or machine, and is no feature.
  std::vector<std::string> keep{};  ///< Features, though they look like counters or clocks.

  bool operator==(const DataFiles&) const = default;
};

/// The shape of a generated data set.
struct SyntheticConfig {
  std::size_t features = 600;
  std::size_t classes = 2;
  std::size_t samples = 1000;  ///< Before the 80/20 split.

  bool operator==(const SyntheticConfig&) const = default;
};

/// How a fifth of each class is held out of a file that has neither a test file nor groups.
enum class Split {
  Blocks,  ///< Neighbouring rows, which tend to be alike, stay together.
  Random,
};

constexpr auto names(Split) { return in_order<Split>("blocks", "random"); }

/// The `dataset` keys of a study. The source is the set `name` if that is given, else `files` if
/// `files.train` is, else `synthetic`.
struct DatasetConfig {
  std::string name;
  DataFiles
      files;  ///< With `name`, only `label`, `ignore` and `keep` count: they amend the set's own.
  SyntheticConfig synthetic;
  std::size_t train_limit = 0;  ///< The size of a seeded, stratified sample; 0 takes all.
  std::size_t test_limit = 0;
  Split split = Split::Blocks;  ///< Of `files`. Named and synthetic sets are split at random.
  double validation = 0;        ///< The share of the training split that is held out.
  unsigned feature_bits = max_feature_bits;
  std::vector<std::size_t> shape{};  ///< The rows and columns of an image; else the file's own.
  /// No key: the seeds that chose a design. With any, and a `test_limit`, the test rows are those
  /// that their samples left unused.
  std::vector<std::uint64_t> spent_seeds{};

  bool operator==(const DatasetConfig&) const = default;
};

}  // namespace hdsim::datasets
