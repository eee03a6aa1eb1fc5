#include "datasets/synthetic_shape.hpp"
#include "formats/limits.hpp"
#include "study/keys/provisos.hpp"

namespace hdsim::study {
namespace {

using datasets::DataFiles;
using datasets::DatasetConfig;
using datasets::SyntheticConfig;

constexpr std::string_view unless_replaced = "where the sweep names no other source of data";
constexpr Proviso with_named_set{[](const Point& point) { return !point.dataset.name.empty(); },
                                 unless_replaced};
constexpr Proviso with_own_files{
    [](const Point& point) { return !point.dataset.files.train.empty(); }, "with dataset.train"};
constexpr Proviso with_any_files{
    [](const Point& point) { return with_named_set.holds(point) || with_own_files.holds(point); },
    "with dataset.name or dataset.train"};
constexpr Proviso with_synthetic{[](const Point& point) { return !with_any_files.holds(point); },
                                 "without dataset.name and dataset.train"};
constexpr Proviso with_test_file{
    [](const Point& point) { return !point.dataset.files.test.empty(); }, "with dataset.test"};

constexpr Proviso with_split{[](const Point& point) {
                               const DataFiles& files = point.dataset.files;
                               return (files.test.empty() || point.dataset.validation > 0) &&
                                      files.group.empty();
                             },
                             "where rows are held out without dataset.group"};

void add_file_keys(const Section<DataFiles>& files) {
  files.add("train", &DataFiles::train, "The file of training samples.")
      .when({with_own_files.holds, unless_replaced})
      .then([](Point& point) { point.dataset.name.clear(); })
      .data_source = "files";
  const auto own = files.when(with_own_files);
  own.add("test", &DataFiles::test,
          "The file of test samples. Without it, a fifth of each class is held out.")
      .data_source = "files";
  own.add("train_labels", &DataFiles::train_labels, "A separate file of the training labels.")
      .data_source = "files";
  own.add("test_labels", &DataFiles::test_labels, "A separate file of the test labels.")
      .when(with_test_file)
      .data_source = "files";
  files
      .add("label", &DataFiles::label,
           "The column of labels, by name or number; else the last. FIRST..LAST are one-hot.")
      .when(with_any_files);
  files.add("ignore", &DataFiles::ignore, "Columns that are not features.").when(with_any_files);
  files
      .add("keep", &DataFiles::keep,
           "Columns that are features, though they look like a counter, a clock or a label.")
      .when(with_any_files);
  own.add("group", &DataFiles::group,
          "A column whose rows of one value, such as a subject, stay on one side of the split.")
      .data_source = "files";
}

void add_synthetic_keys(const Section<SyntheticConfig>& synthetic) {
  const auto add = [&](std::string_view name, std::size_t SyntheticConfig::*field, double low,
                       std::size_t high, std::string_view help) {
    synthetic.add(name, field, help)
        .range(low, static_cast<double>(high))
        .then([](Point& point) {
          point.dataset.name.clear();
          point.dataset.files.train.clear();
        })
        .data_source = "synthetic";
  };
  add("features", &SyntheticConfig::features, 1, max_features,
      "The features of a generated data set.");
  add("classes", &SyntheticConfig::classes, 2, max_classes, "Its classes.");
  add("samples", &SyntheticConfig::samples, 4, max_samples, "Its samples, before the 80/20 split.");
  synthetic.add_rule(
      {"dataset.synthetic.samples", "dataset.synthetic.features", "dataset.synthetic.classes"},
      [](const Point& point) -> std::string {
        return with_synthetic.holds(point) ? shape_problem(point.dataset.synthetic) : "";
      });
}

}  // namespace

void add_dataset_keys(const Section<Point>& study) {
  study.add("seed", &Point::seed, "Seeds the split, the encoder, retraining and the faults.")
      .affects(Stage::Data)
      .condition();
  study
      .add("replicates", &Point::replicates,
           "Repeats each point with so many seeds from seed on; its row is their mean.")
      .range(1, 1000)
      .condition()
      .is_sweepable = false;

  const auto dataset = study.section("dataset", &Point::dataset)
                           .conditions()
                           .affects(Stage::Data)
                           .when(only::without_import);
  Key& name = dataset.add("name", &DatasetConfig::name, "A named set; see `hdsim data list`.")
                  .preset("datasets")
                  .when(with_named_set)
                  .then([](Point& point) { point.dataset.files.train.clear(); });
  name.data_source = "name";
  add_file_keys(dataset.section("", &DatasetConfig::files));
  dataset
      .add("split", &DatasetConfig::split,
           "Whether the rows held out are one block of each class, which the seed places.")
      .when(with_own_files)
      .when(with_split);
  dataset
      .add("validation", &DatasetConfig::validation,
           "The share of the training split to hold out; above 0, the goal is judged on it.")
      .range(0, 0.9);
  dataset
      .add("feature_bits", &DatasetConfig::feature_bits,
           "The width to which each feature is scaled.")
      .unit("bits")
      .range(1, max_feature_bits)
      .is_condition = false;
  dataset
      .add("shape", &DatasetConfig::shape,
           "The rows and columns of an image. Named sets and arrays of images know theirs.")
      .range(1, max_features)
      .type.is_ordered = true;
  dataset.forbid({"dataset.shape"}, "dataset.shape is two numbers: [ROWS, COLUMNS]",
                 [](const Point& point) {
                   return !point.dataset.shape.empty() && point.dataset.shape.size() != 2;
                 });
  add_synthetic_keys(dataset.section("synthetic", &DatasetConfig::synthetic).when(with_synthetic));
  dataset
      .add("train_limit", &DatasetConfig::train_limit,
           "Trains on a seeded, stratified sample of this size.")
      .positive()
      .word("all", std::uint64_t{0});
  dataset
      .add("test_limit", &DatasetConfig::test_limit,
           "Tests, and validates, on a seeded, stratified sample of this size.")
      .positive()
      .word("all", std::uint64_t{0});
}

}  // namespace hdsim::study
