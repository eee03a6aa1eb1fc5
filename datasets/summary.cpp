#include "datasets/summary.hpp"

#include "datasets/raw_samples.hpp"
#include "datasets/scaling.hpp"
#include "formats/checksum.hpp"

namespace hdsim::datasets {
namespace {

std::vector<std::string> unused_columns(const RawSamples& raw) {
  std::vector<bool> is_used(raw.columns.all.size());
  for (const std::size_t column : raw.roles.features) {
    is_used[column] = true;
  }
  std::vector<std::string> titles;
  for (std::size_t column = 0; column < is_used.size(); ++column) {
    if (!is_used[column] && !raw.roles.is_label(column)) {
      titles.push_back(raw.columns.title(column));
    }
  }
  return titles;
}

FileSummary summary_of(const RawSamples& raw, const std::vector<std::string>& class_names) {
  FileSummary summary;
  summary.file = raw.columns.where.file;
  summary.format = raw.format;
  summary.samples = raw.rows.size();
  summary.label_source = raw.labels.source();
  summary.unused_columns = unused_columns(raw);
  summary.warnings = raw.warnings;

  const RowList rows = all_rows(raw.rows.size());
  const FeatureRanges ranges = ranges_of(raw.rows, rows, raw.roles.features.size());
  for (std::size_t feature = 0; feature < raw.roles.features.size(); ++feature) {
    summary.features.push_back({raw.columns.title(raw.roles.features[feature]),
                                raw.rows.at(0, feature), ranges.min[feature], ranges.max[feature]});
  }

  const Samples samples{scaled(raw.rows, rows, ranges), raw.labels.indices_in(class_names)};
  for (const std::string& name : class_names) {
    summary.classes.push_back({name});
  }
  for (const Label label : samples.labels) {
    ++summary.classes[label].samples;
  }
  summary.fingerprint = sha256(samples);
  return summary;
}

}  // namespace

std::vector<FileSummary> summarize(const DataFiles& files) {
  RawDataset raw = read_raw(files);
  std::vector<std::string> class_names;
  if (raw.train.labels.size() > 0) {
    class_names = training_classes(raw.train.labels, raw.train.warnings);
  }
  std::vector summaries{summary_of(raw.train, class_names)};
  if (raw.test) {
    summaries.push_back(summary_of(*raw.test, class_names));
  }
  return summaries;
}

}  // namespace hdsim::datasets
