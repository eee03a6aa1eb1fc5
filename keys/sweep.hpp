#pragma once

#include <cstddef>
#include <vector>

#include "keys/layer.hpp"

namespace hdsim {

/// Counted before points that repeat are dropped.
constexpr std::size_t max_points = 200'000;

/// The values that one key takes in a sweep.
struct Series {
  const KeySpec* key;
  std::vector<Value> values;
  Location where;
  Node range;  ///< The range that gave the values, if one did.
};

/// Reads a list of values, a range or a lone value.
[[nodiscard]] Series read_series(const Entry& entry, const Folders& folders);

/// One value of a series.
struct Choice {
  const Series* series;
  const Value* value;
};

/// The `sweep` of a study: the cross product of its axes. An axis is a list of cases, and a case is
/// itself the cross product of a few series. A plain swept key is an axis of one case.
class Sweep {
 public:
  Sweep() = default;
  Sweep(const Node& map, const KeyIndex& keys, const Folders& folders);

  /// The number of combinations; 1 if nothing is swept.
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::vector<Choice> choices(std::size_t combination) const;
  /// In order of appearance.
  [[nodiscard]] std::vector<const Series*> series() const;
  [[nodiscard]] bool has(const KeySpec* key) const;
  /// Whether every combination gives the key a value.
  [[nodiscard]] bool always_sets(const KeySpec* key) const;

  /// Makes `series` its key's axis, in place of the key's old axis or of its part in any case.
  void replace(Series series);
  /// Takes over the axes of `other`, in place of those for the same keys, or the cases.
  void merge(const Sweep& other);

  [[nodiscard]] Node to_node() const;

 private:
  using Case = std::vector<Series>;
  struct Axis {
    std::vector<Case> cases;
    bool is_plain = true;
    std::vector<std::size_t> ends;  ///< The running total of the cases' sizes.
  };

  void add_cases(const Node& list, const KeyIndex& keys, const Folders& folders);
  /// Sets the sizes. Throws InputError at `where` if they pass `max_points`.
  void count(const Location& where);

  std::vector<Axis> axes_;
  std::size_t size_ = 1;
};

}  // namespace hdsim
