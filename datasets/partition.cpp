#include "datasets/partition.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/input_error.hpp"

namespace hdsim::datasets {
namespace {

/// Without a test file, this share of the samples is held out.
constexpr double test_share = 0.2;
/// A design is confirmed on no more rows than this, unless the study itself tests on more.
constexpr std::size_t most_confirming_rows = 10'000;

RowList without(const RowList& rows, const RowList& others) {
  RowList left;
  std::ranges::set_difference(rows, others, std::back_inserter(left));
  return left;
}

void keep_at_most(std::size_t limit, Selection& part, const RandomStream& random) {
  if (limit != 0) {
    part.rows = stratified_sample(part.rows, part.labels, limit, random);
  }
}

class Partitioner {
 public:
  Partitioner(const RawDataset& raw, const std::vector<std::string>& class_names,
              const DatasetConfig& config)
      : raw_(raw), class_names_(class_names), config_(config) {}

  [[nodiscard]] Partition draw(std::uint64_t seed) const {
    Partition parts = split(seed);
    if (config_.validation > 0) {
      parts.validation = hold_out(parts.train, config_.validation,
                                  RandomStream(seed, "validation split"), "validate on");
    }
    std::size_t limit = config_.test_limit;
    if (!config_.spent_seeds.empty() && limit != 0) {
      parts.test_is_unused = leave_out_spent_rows(parts.test);
      limit = std::max(limit, most_confirming_rows);
    }
    keep_at_most(config_.train_limit, parts.train, RandomStream(seed, "train limit"));
    keep_at_most(limit, parts.test, RandomStream(seed, "test limit"));
    keep_at_most(limit, parts.validation, RandomStream(seed, "validation limit"));
    return parts;
  }

 private:
  [[nodiscard]] Selection all_of(const RawSamples& file) const {
    return {&file.rows, file.labels.indices_in(class_names_), all_rows(file.rows.size())};
  }

  [[nodiscard]] Partition split(std::uint64_t seed) const {
    Partition parts;
    parts.train = all_of(raw_.train);
    parts.test = raw_.test ? all_of(*raw_.test)
                           : hold_out(parts.train, test_share,
                                      RandomStream(seed, "train/test split"), "test");
    return parts;
  }

  /// Moves a share of `train` to the result, leaving it a sample of every class.
  Selection hold_out(Selection& train, double share, const RandomStream& random,
                     const char* purpose) const {
    const RowList all = train.rows;
    const RawSamples& file = raw_.train;
    const std::size_t classes = class_names_.size();
    const auto held = std::max<std::size_t>(
        1, static_cast<std::size_t>(share * static_cast<double>(all.size()) + 1e-9));
    const bool is_own_file = config_.name.empty() && !config_.files.train.empty();
    const bool in_blocks = is_own_file ? config_.split == Split::Blocks : raw_.test.has_value();
    const auto take = in_blocks ? stratified_block : stratified_sample;
    train.rows = file.groups.empty()
                     ? take(all, train.labels, std::max(classes, all.size() - held), random)
                     : file.groups.rows_left(all, train.labels, classes, share, random);
    if (train.rows.size() < all.size()) {
      return {train.samples, train.labels, without(all, train.rows)};
    }
    throw InputError(
        {file.columns.where.file},
        file.roles.group
            ? fmt::format("each group in {} holds all of some class, so none can be held out to "
                          "{}; name another column in dataset.group, or give dataset.test",
                          file.columns.title(*file.roles.group), purpose)
            : fmt::format("each sample has a class of its own in {}, so none is left to {}; set "
                          "dataset.label if the labels are elsewhere, or give dataset.test",
                          file.labels.source(), purpose));
  }

  /// Does nothing, and says so, if that would leave too few rows to judge by.
  bool leave_out_spent_rows(Selection& test) const {
    if (config_.name.empty() && config_.files.train.empty()) {
      return true;  // Each seed generates rows of its own.
    }
    RowList unused = test.rows;
    for (const std::uint64_t seed : config_.spent_seeds) {
      Selection spent = split(seed).test;
      keep_at_most(config_.test_limit, spent, RandomStream(seed, "test limit"));
      unused = without(unused, spent.rows);
    }
    if (2 * unused.size() < config_.test_limit) {
      return false;
    }
    test.rows = std::move(unused);
    return true;
  }

  const RawDataset& raw_;
  const std::vector<std::string>& class_names_;
  const DatasetConfig& config_;
};

}  // namespace

Partition partition(const RawDataset& raw, const std::vector<std::string>& class_names,
                    const DatasetConfig& config, std::uint64_t seed) {
  if (config.train_limit != 0 && config.train_limit < class_names.size()) {
    throw InputError(
        {}, fmt::format("dataset.train_limit is {}, too few for a sample of each of {} classes",
                        config.train_limit, class_names.size()));
  }
  return Partitioner(raw, class_names, config).draw(seed);
}

}  // namespace hdsim::datasets
