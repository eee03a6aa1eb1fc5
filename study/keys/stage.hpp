#pragma once

namespace hdsim::study {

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

}  // namespace hdsim::study
