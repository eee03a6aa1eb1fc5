#pragma once

#include <string>

namespace hdsim::study {

struct Point;

/// The steps of evaluating a point. Each depends on all before it, except that only `Result`
/// depends on `Timing`.
enum class Stage {
  Data,
  Encoding,
  Pruning,
  Model,
  Timing,     ///< A platform run's times and counts, before they are priced.
  FaultDraw,  ///< The trials, apart from the protection.
  Trials,     ///< The trials' outcomes: the draw and the protection.
  Result,
};

/// Canonical text of the keys that take effect at `point` and that `stage` depends on: two points
/// with the same data and the same fingerprint share that stage's work.
///
/// Only the fingerprint of `Stage::Data` says where the data files are, which tells what to load.
/// For a later stage, add the hash of what was loaded.
[[nodiscard]] std::string fingerprint(const Point& point, Stage stage);

}  // namespace hdsim::study
