#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <unordered_set>
#include <vector>

#include "study/config/point_builder.hpp"
#include "study/config/study.hpp"

namespace hdsim::study {

/// A study with its points worked out. The constructor checks every point.
struct Study::State {
  State(Description description, bool reads_files);

  /// A swept key as a column of the results.
  struct Column {
    const Key* key;
    /// Paths are shown without the folder that they share, so results do not depend on where it is.
    std::string shared_folder;
  };

  /// A distinct point.
  struct Place {
    std::size_t combination;
    std::size_t base;
  };

  [[nodiscard]] const Description& description() const { return builder.description(); }
  [[nodiscard]] std::vector<std::string> swept_values(const Point& point) const;
  /// Whether the key takes effect at any point.
  [[nodiscard]] bool uses(const Key* key) const { return !unused.contains(key); }

  /// The one value that other keys imply for this one wherever it takes effect; else unset.
  [[nodiscard]] Value implied_value(const Key* key) const;

  PointBuilder builder;
  bool read_files;
  datasets::Catalogue catalogue;
  std::vector<Column> columns;
  std::vector<std::string> swept_keys;
  std::vector<Place> places;
  std::unordered_set<const Key*> unused;
  std::map<const Key*, Value> implied;
  std::set<double> shared_bers;  ///< Each value of `memory.ber` that stands for several supplies.
  std::vector<std::string> warnings;
};

}  // namespace hdsim::study
