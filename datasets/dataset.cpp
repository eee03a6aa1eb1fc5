#include "datasets/dataset.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include <fmt/format.h>

#include "datasets/partition.hpp"
#include "datasets/raw_samples.hpp"
#include "datasets/scaling.hpp"
#include "datasets/synthetic.hpp"
#include "datasets/wild_values.hpp"
#include "formats/checksum.hpp"
#include "formats/text/strings.hpp"

namespace hdsim::datasets {
namespace {

Samples to_samples(const Selection& part, const FeatureRanges& ranges, unsigned bits) {
  Samples samples{scaled(*part.samples, part.rows, ranges, bits), {}};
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

std::size_t image_columns(const RawSamples& samples, const std::vector<std::size_t>& shape) {
  if (shape.empty()) {
    return samples.image_columns;
  }
  if (const std::size_t features = samples.roles.features.size();
      shape.at(0) * shape.at(1) != features) {
    throw InputError(samples.columns.where,
                     fmt::format("dataset.shape is {} x {}, but a sample has {} features", shape[0],
                                 shape[1], features));
  }
  return shape[1];
}

}  // namespace

DataFiles source_files(const DatasetConfig& config, const Catalogue& catalogue) {
  if (config.name.empty()) {
    return config.files;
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
  files.keep = config.files.keep;
  return files;
}

Dataset load(const DatasetConfig& config, std::uint64_t seed, const Catalogue& catalogue) {
  const DataFiles files = source_files(config, catalogue);
  const RawDataset raw = files.train.empty()
                             ? RawDataset{generate(config.synthetic, seed), std::nullopt}
                             : read_raw(files);
  Dataset data;
  require_labels(raw.train, "dataset.train_labels");
  data.warnings = raw.train.warnings;
  if (raw.test) {
    require_labels(*raw.test, "dataset.test_labels");
    data.warnings.insert(data.warnings.end(), raw.test->warnings.begin(), raw.test->warnings.end());
  }
  data.image_columns = image_columns(raw.train, config.shape);
  data.class_names = training_classes(raw.train.labels, data.warnings);
  const auto [train, test, validation, test_is_unused] =
      partition(raw, data.class_names, config, seed);
  data.test_is_unused = test_is_unused;

  FeatureRanges ranges =
      tame_ranges(raw.train.rows, train.rows, train.labels, raw.train.roles.features.size());
  data.train = to_samples(train, ranges, config.feature_bits);
  data.test = to_samples(test, ranges, config.feature_bits);
  if (!validation.rows.empty()) {
    data.validation = to_samples(validation, ranges, config.feature_bits);
  }
  data.feature_min = std::move(ranges.min);
  data.feature_max = std::move(ranges.max);
  data.sha256 = sha256(sha256(data.train) + sha256(data.test) +
                       (validation.rows.empty() ? "" : sha256(data.validation)));
  if (raw.train.columns.are_named()) {
    for (const std::size_t column : raw.train.roles.features) {
      data.feature_names.push_back(raw.train.columns.all[column].name);
    }
  }
  return data;
}

}  // namespace hdsim::datasets
