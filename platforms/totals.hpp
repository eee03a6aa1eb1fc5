#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/action.hpp"
#include "platforms/results.hpp"

namespace hdsim::platforms {

/// Every counter and timer of a board. Totals add and scale, so that a phase can be put together
/// from the runs of its window.
class Totals {
 public:
  Totals(std::uint64_t time_ps, std::uint64_t cycles, std::uint64_t ddr_bytes,
         std::vector<ModuleActivity> modules);

  /// Adds `weight` times `other`, which must come from the same board.
  Totals& add(const Totals& other, double weight = 1);

  /// Rounds the totals and names the bottleneck.
  [[nodiscard]] PhaseResult result(Phase phase, std::uint64_t samples, std::uint64_t window) const;

 private:
  std::vector<ModuleActivity> modules_;  ///< Only their names and actions matter.
  double time_ps_;
  double cycles_;
  double ddr_bytes_;
  std::vector<double> module_values_;
};

/// Summarises the latencies of the first queries of `total`. The second half of them stands for
/// the queries that were not simulated.
[[nodiscard]] Latency summarise_latencies(std::span<const double> latencies_s, std::uint64_t total);

}  // namespace hdsim::platforms
