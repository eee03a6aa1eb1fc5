#include "datasets/dataset.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include <fmt/format.h>

#include "datasets/raw_samples.hpp"
#include "datasets/scaling.hpp"
#include "datasets/stratified.hpp"
#include "datasets/synthetic.hpp"
#include "datasets/wild_values.hpp"
#include "formats/checksum.hpp"
#include "formats/text/strings.hpp"

namespace hdsim::datasets {
namespace {

/// Without a test file, one sample in this many is held out.
constexpr std::size_t held_out_one_in = 5;

/// The rows of a file that make up the training or the test part.
struct Selection {
  const FeatureRows* samples = nullptr;
  std::vector<Label> labels;  ///< Of all the file's rows.
  RowList rows;
};

Selection select_all(const RawSamples& raw, const std::vector<std::string>& class_names) {
  return {&raw.rows, raw.labels.indices_in(class_names), all_rows(raw.rows.size())};
}

/// Moves a share of `train` to the result, leaving it a sample of every class.
Selection hold_out(Selection& train, const GroupList& groups, Split split, std::size_t classes,
                   std::uint64_t seed) {
  const RowList all = train.rows;
  const RandomStream random(seed, "train/test split");
  const std::size_t held = std::max<std::size_t>(1, all.size() / held_out_one_in);
  const auto draw = split == Split::Blocks ? stratified_block : stratified_sample;
  train.rows = groups.empty()
                   ? draw(all, train.labels, std::max(classes, all.size() - held), random)
                   : groups.rows_left(train.labels, classes, 1.0 / held_out_one_in, random);
  Selection test{train.samples, train.labels, {}};
  std::set_difference(all.begin(), all.end(), train.rows.begin(), train.rows.end(),
                      std::back_inserter(test.rows));
  return test;
}

void keep_at_most(std::size_t limit, Selection& part, const RandomStream& random) {
  if (limit != 0) {
    part.rows = stratified_sample(part.rows, part.labels, limit, random);
  }
}

Samples to_samples(const Selection& part, const FeatureRanges& ranges) {
  Samples samples{scaled(*part.samples, part.rows, ranges), {}};
  for (const std::size_t row : part.rows) {
    samples.labels.push_back(part.labels[row]);
  }
  return samples;
}

void require_labels(const RawSamples& samples, std::string_view key) {
  if (samples.labels.size() == 0) {
    throw InputError(
        samples.columns.where,
        fmt::format("this {} has no column of labels; name their file in {}", samples.format, key));
  }
}

RawDataset read_source(const DatasetConfig& config, std::uint64_t seed,
                       const Catalogue& catalogue) {
  if (config.name.empty()) {
    return config.files.train.empty() ? RawDataset{generate(config.synthetic, seed), std::nullopt}
                                      : read_raw(config.files);
  }
  DataFiles files = located_files(find_set(catalogue, config.name), catalogue.data_folder);
  if (!config.files.label.empty()) {
    // The set's own label would give the new one away, and the new one may be among those it
    // ignores.
    std::erase_if(files.ignore, [&](const std::string& column) {
      return name_key(column) == name_key(config.files.label);
    });
    if (!files.label.empty() && name_key(files.label) != name_key(config.files.label)) {
      files.ignore.push_back(files.label);
    }
    files.label = config.files.label;
  }
  files.ignore.insert(files.ignore.end(), config.files.ignore.begin(), config.files.ignore.end());
  return read_raw(files);
}

}  // namespace

Dataset load(const DatasetConfig& config, std::uint64_t seed, const Catalogue& catalogue) {
  const RawDataset raw = read_source(config, seed, catalogue);
  Dataset data;
  require_labels(raw.train, "dataset.train_labels");
  data.warnings = raw.train.warnings;
  if (raw.test) {
    require_labels(*raw.test, "dataset.test_labels");
    data.warnings.insert(data.warnings.end(), raw.test->warnings.begin(), raw.test->warnings.end());
  }
  data.class_names = training_classes(raw.train.labels, data.warnings);
  const std::size_t classes = data.class_names.size();
  if (config.train_limit != 0 && config.train_limit < classes) {
    throw InputError(
        {}, fmt::format("dataset.train_limit is {}, too few for a sample of each of {} classes",
                        config.train_limit, classes));
  }

  Selection train = select_all(raw.train, data.class_names);
  const Split split =
      config.name.empty() && !config.files.train.empty() ? config.split : Split::Random;
  Selection test = raw.test ? select_all(*raw.test, data.class_names)
                            : hold_out(train, raw.train.groups, split, classes, seed);
  if (test.rows.empty() && raw.train.roles.group) {
    throw InputError({raw.train.columns.where.file},
                     fmt::format("each group in {} holds all of some class, so none can be held "
                                 "out; name another column in dataset.group, or give dataset.test",
                                 raw.train.columns.title(*raw.train.roles.group)));
  }
  if (test.rows.empty()) {
    throw InputError(
        {raw.train.columns.where.file},
        fmt::format("each sample has a class of its own in {}, so none is left to test; set "
                    "dataset.label if the labels are elsewhere, or give dataset.test",
                    raw.train.labels.source()));
  }
  keep_at_most(config.train_limit, train, RandomStream(seed, "train limit"));
  keep_at_most(config.test_limit, test, RandomStream(seed, "test limit"));

  FeatureRanges ranges =
      tame_ranges(raw.train.rows, train.rows, train.labels, raw.train.roles.features.size());
  data.train = to_samples(train, ranges);
  data.test = to_samples(test, ranges);
  data.feature_min = std::move(ranges.min);
  data.feature_max = std::move(ranges.max);
  data.sha256 = sha256(sha256(data.train) + sha256(data.test));
  if (raw.train.columns.are_named()) {
    for (const std::size_t column : raw.train.roles.features) {
      data.feature_names.push_back(raw.train.columns.all[column].name);
    }
  }
  return data;
}

}  // namespace hdsim::datasets
