#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "formats/table.hpp"
#include "study/results/results.hpp"

namespace hdsim::study {

/// One result of a point: all that the tables, the decision, the terminal, the page and the claims
/// know of it.
struct Figure {
  /// Its column in the terminal's table.
  struct Brief {
    int place = 0;  ///< From 1; 0 for none.
    std::string_view heading{};
    int dispensability = 0;  ///< If the table is too wide, the highest above 0 goes first.
    bool (*is_wanted)(const PointResult&) = nullptr;  ///< If given, only for a point that wants it.
  };
  enum class Of { PointThatRan, AnyPoint };

  std::string_view name;
  std::string_view unit;  ///< SI, or `%` and `points` for fractions.
  Of of;
  Cell (*read)(const PointResult&);
  std::string_view title{};  ///< With one, the page offers it in its charts.
  Brief brief{};
  std::optional<Objective>
      objective{};  ///< The `goal.minimize` that it serves, where it has a value.

  [[nodiscard]] Cell at(const PointResult& point) const {
    return of == Of::AnyPoint || point.feasible() ? read(point) : Cell();
  }
};

/// In the order of `results.csv`.
[[nodiscard]] std::span<const Figure> figures();

/// The figure that the goal minimizes at a point.
[[nodiscard]] const Figure& objective_of(const PointResult& point);

[[nodiscard]] double objective_at(const PointResult& point);

/// Gives a point the cost that its counts have in another `design`, and returns its objective.
double reprice(PointResult& point, const platforms::Design& design);

[[nodiscard]] std::string in_words(Objective objective);

/// The chip of a point that answers worst.
struct WorstChip {
  std::uint64_t seed = 0;
  std::uint64_t number = 0;
  double accuracy = 1;
};

/// Only for a feasible point that `has_chips`.
[[nodiscard]] WorstChip worst_chip(const PointResult& point);

/// What to know of a point whose check bits cost it search lanes; else empty.
[[nodiscard]] std::string note_on_lanes(const PointResult& point);

/// `results.csv`: a row for each of `Results::points`.
[[nodiscard]] Table point_table(const Results& results);

}  // namespace hdsim::study
