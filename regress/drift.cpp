#include "regress/drift.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace hdsim::regress {
namespace {

/// Reads `KEY=VALUE, ...`, where a value that is a list has commas of its own.
Settings swept_in(const std::string& point) {
  Settings swept;
  std::string* value = nullptr;
  for (std::size_t start = 0; start < point.size();) {
    const std::string piece = point.substr(start, point.find(", ", start) - start);
    start += piece.size() + 2;
    if (const std::size_t equals = piece.find('='); equals != std::string::npos) {
      value = &(swept[piece.substr(0, equals)] = piece.substr(equals + 1));
    } else if (value != nullptr) {
      *value += ", " + piece;
    }
  }
  return swept;
}

struct Entry {
  std::string name;
  Settings swept;
  const TimingFigures* figures;
  const Settings* shared;

  /// A key that this point does not know, since it had no effect or was not recorded, cannot
  /// differ.
  [[nodiscard]] bool allows(const Settings& others) const {
    return std::ranges::all_of(others, [this](const auto& other) {
      const Settings& own = swept.contains(other.first) ? swept : *shared;
      return !own.contains(other.first) || own.at(other.first) == other.second;
    });
  }
};

/// By their swept values.
std::map<Settings, Entry> entries_of(const TimingBaseline& baseline) {
  std::map<Settings, Entry> entries;
  for (const auto& [name, figures] : baseline.points) {
    const Settings swept = swept_in(name);
    entries.try_emplace(swept, Entry{name, swept, &figures, &baseline.settings});
  }
  return entries;
}

/// Takes the nearest of the `unmatched` points that could be `old` with an axis more or less.
PointDrift take_nearest(const Entry& old, std::map<Settings, Entry>& unmatched,
                        const Comparison& comparison) {
  const Comparison exact({}, {});
  std::optional<std::pair<std::size_t, Settings>> nearest;
  for (const auto& [swept, entry] : unmatched) {
    if (old.allows(swept) && entry.allows(old.swept)) {
      const std::pair distance(exact.changes(*old.figures, *entry.figures).size(), swept);
      nearest = std::min(nearest.value_or(distance), distance);
    }
  }
  if (!nearest) {
    return {old.name, PointDrift::Match::Missing};
  }
  const Entry entry = unmatched.extract(nearest->second).mapped();
  return {entry.name, PointDrift::Match::Found, comparison.changes(*old.figures, *entry.figures)};
}

}  // namespace

std::vector<PointDrift> find_drift(const TimingBaseline& baseline, TimingBaseline now,
                                   const Comparison& comparison) {
  if (baseline.format == 1) {
    for (auto& point : now.points) {
      std::erase_if(point.second, [](const auto& figure) {
        return std::ranges::count(lead_figures, figure.first) > 0;
      });
    }
  }
  std::map<Settings, Entry> unmatched = entries_of(now);
  std::vector<PointDrift> points;
  std::vector<Entry> left;
  for (const auto& [swept, old] : entries_of(baseline)) {
    if (const auto same = unmatched.extract(swept)) {
      points.push_back({same.mapped().name, PointDrift::Match::Found,
                        comparison.changes(*old.figures, *same.mapped().figures)});
    } else {
      left.push_back(old);
    }
  }
  for (const Entry& old : left) {
    points.push_back(take_nearest(old, unmatched, comparison));
  }
  for (const auto& [swept, entry] : unmatched) {
    points.push_back({entry.name, PointDrift::Match::Added});
  }
  return points;
}

std::vector<Change> changed_settings(const TimingBaseline& baseline, const TimingBaseline& now) {
  std::vector<Change> changes;
  for (const auto& [key, value] : baseline.settings) {
    if (now.settings.contains(key) && now.settings.at(key) != value) {
      changes.push_back({key, value, now.settings.at(key)});
    }
  }
  return changes;
}

bool is_of_another_study(const TimingBaseline& baseline, const TimingBaseline& now) {
  if (baseline.format == 1) {
    return std::ranges::count(find_drift(baseline, now, {{}, {}}), PointDrift::Match::Found,
                              &PointDrift::match) == 0;
  }
  const auto names_data = [](const Change& change) {
    return change.figure == "dataset.name" || change.figure == "dataset.train" ||
           change.figure == "model.import";
  };
  const auto swept_of = &std::map<Settings, Entry>::value_type::first;
  const bool is_alike =
      baseline.settings == now.settings &&
      std::ranges::equal(entries_of(baseline), entries_of(now), {}, swept_of, swept_of);
  return (baseline.study != now.study && !is_alike) ||
         std::ranges::any_of(changed_settings(baseline, now), names_data);
}

}  // namespace hdsim::regress
