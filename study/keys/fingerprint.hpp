#pragma once

#include <string>
#include <string_view>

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
/// A key at its default is left out, so that a new key changes no fingerprint.
///
/// Only the fingerprint of `Stage::Data` says where the data files are, which tells what to load.
/// For a later stage, add the hash of what was loaded.
[[nodiscard]] std::string fingerprint(const Point& point, Stage stage);

/// A hash of all that decides the outcome of `stage` at `point`: the settings, the data, the
/// simulator's revision and anything in `more`.
[[nodiscard]] std::string record_key(const Point& point, Stage stage, std::string_view data_sha256,
                                     std::string_view more = {});

}  // namespace hdsim::study
