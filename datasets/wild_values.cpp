#include "datasets/wild_values.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <utility>
#include <vector>

namespace hdsim::datasets {
namespace {

/// A value is cut off from the bulk by a gap of more than so many times the bulk's width.
constexpr double wild_gap = 3;

struct Interval {
  double low = 0;
  double high = 0;

  bool operator==(const Interval&) const = default;
};

/// The middle three fifths of `values`, if there are enough to tell. The many zeros of a sparse
/// feature would leave no width, so the median counts only once.
std::optional<Interval> core_of(std::vector<double>& values) {
  const auto ranked = [&values](std::size_t rank) {
    std::ranges::nth_element(values, values.begin() + static_cast<std::ptrdiff_t>(rank));
    return values[rank];
  };
  const double median = ranked(values.size() / 2);
  std::erase(values, median);
  const std::size_t fifth = values.size() / 5;
  if (fifth == 0) {
    return std::nullopt;
  }
  return Interval{std::min(median, ranked(fifth)),
                  std::max(median, ranked(values.size() - 1 - fifth))};
}

/// The values of one feature on one side of its bulk.
struct Tail {
  std::vector<std::size_t> rows;
  double first = 0;
  bool varies = false;

  void add(std::size_t row, double value) {
    first = rows.empty() ? value : first;
    varies = varies || value != first;
    rows.push_back(row);
  }
};

class WildValues {
 public:
  WildValues(const FeatureRows& samples, const RowList& rows, std::span<const Label> labels,
             std::size_t features)
      : samples_(samples),
        rows_(rows),
        labels_(labels),
        ranges_(ranges_of(samples, rows, features)) {
    for (const std::size_t row : rows) {
      ++class_sizes_[labels[row]];
    }
    std::vector<Bulk> bulks = cores();
    grow(bulks);
    cut_tails(bulks);
  }

  [[nodiscard]] const FeatureRanges& ranges() const { return ranges_; }

  /// The rows that are wild in fewer than a quarter of the features, or only in one.
  [[nodiscard]] RowList tame_rows() const {
    RowList tame = rows_;
    std::erase_if(tame, [&](std::size_t row) {
      const auto found = wild_counts_.find(row);
      return found != wild_counts_.end() && found->second > 1 &&
             4 * found->second >= ranges_.min.size();
    });
    return tame;
  }

 private:
  struct Bulk {
    std::size_t feature;
    Interval values;
  };

  /// Calls `use(index, row, value)` with each value of each bulk's feature.
  template <typename Use>
  void scan(std::span<const Bulk> bulks, const Use& use) const {
    for (const std::size_t row : rows_) {
      samples_.visit(row, [&](auto values) {
        for (std::size_t index = 0; index < bulks.size(); ++index) {
          use(index, row, static_cast<double>(values[bulks[index].feature]));
        }
      });
    }
  }

  /// A sample of the rows is enough, since a core only seeds the growth of its bulk.
  [[nodiscard]] std::vector<Bulk> cores() const {
    constexpr std::size_t sample_rows = 1000;
    const RowList sample =
        stratified_sample(rows_, labels_, sample_rows, RandomStream(0, "wild values"));
    std::vector<Bulk> bulks;
    std::vector<double> values;
    for (std::size_t feature = 0; feature < ranges_.min.size(); ++feature) {
      values.clear();
      for (const std::size_t row : sample) {
        values.push_back(samples_.at(row, feature));
      }
      if (const std::optional<Interval> core = core_of(values)) {
        bulks.push_back({feature, *core});
      }
    }
    return bulks;
  }

  static Interval reach_of(const Interval& bulk) {
    const double gap = wild_gap * (bulk.high - bulk.low);
    return {bulk.low - gap, bulk.high + gap};
  }

  /// Takes in the values within reach until there are no more. A heavy tail is taken in step by
  /// step. Only the bulks that leave some values out remain.
  void grow(std::vector<Bulk>& bulks) const {
    std::vector<Bulk> growing = std::exchange(bulks, {});
    while (true) {
      std::erase_if(growing, [&](const Bulk& bulk) {
        const Interval reach = reach_of(bulk.values);
        return reach.low <= ranges_.min[bulk.feature] && reach.high >= ranges_.max[bulk.feature];
      });
      if (growing.empty()) {
        return;
      }
      const std::vector<Bulk> before = std::exchange(growing, {});
      std::vector<Bulk> after = before;
      scan(before, [&](std::size_t index, std::size_t /*row*/, double value) {
        if (const Interval reach = reach_of(before[index].values);
            value >= reach.low && value <= reach.high) {
          Interval& grown = after[index].values;
          grown = {std::min(grown.low, value), std::max(grown.high, value)};
        }
      });
      for (std::size_t index = 0; index < before.size(); ++index) {
        (after[index].values == before[index].values ? bulks : growing).push_back(after[index]);
      }
    }
  }

  void cut_tails(const std::vector<Bulk>& bulks) {
    std::vector<std::array<Tail, 2>> tails(bulks.size());
    scan(bulks, [&](std::size_t index, std::size_t row, double value) {
      if (const Interval& bulk = bulks[index].values; value < bulk.low || value > bulk.high) {
        tails[index].at(value < bulk.low ? 0 : 1).add(row, value);
      }
    });
    const auto cut = [&](const Tail& tail, double& end, double bulk_end) {
      if (is_wild(tail)) {
        end = bulk_end;
        for (const std::size_t row : tail.rows) {
          ++wild_counts_[row];
        }
      }
    };
    for (std::size_t index = 0; index < bulks.size(); ++index) {
      const Bulk& bulk = bulks[index];
      cut(tails[index].front(), ranges_.min[bulk.feature], bulk.values.low);
      cut(tails[index].back(), ranges_.max[bulk.feature], bulk.values.high);
    }
  }

  /// Values that are common and varied are measurements. So are those that mark a class, such as a
  /// rare failure.
  [[nodiscard]] bool is_wild(const Tail& tail) const {
    if (tail.varies && tail.rows.size() > std::max<std::size_t>(2, rows_.size() / 20)) {
      return false;
    }
    std::map<Label, std::size_t> counts;
    for (const std::size_t row : tail.rows) {
      ++counts[labels_[row]];
    }
    return std::ranges::none_of(counts, [&](const auto& count) {
      return count.second > 1 && 2 * count.second > class_sizes_.at(count.first);
    });
  }

  const FeatureRows& samples_;
  const RowList& rows_;
  std::span<const Label> labels_;
  FeatureRanges ranges_;
  std::map<Label, std::size_t> class_sizes_;
  std::map<std::size_t, std::size_t> wild_counts_;  ///< By row.
};

}  // namespace

FeatureRanges tame_ranges(const FeatureRows& samples, const RowList& rows,
                          std::span<const Label> labels, std::size_t features) {
  const WildValues all(samples, rows, labels, features);
  // A wild row is so even in the features that are too sparse to show it.
  const RowList tame = all.tame_rows();
  return tame.size() == rows.size() || 2 * tame.size() < rows.size()
             ? all.ranges()
             : WildValues(samples, tame, labels, features).ranges();
}

}  // namespace hdsim::datasets
