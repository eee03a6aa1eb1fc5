#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "faultsim/baseline.hpp"
#include "faultsim/fault_config.hpp"
#include "faultsim/outcome.hpp"
#include "faultsim/protection_config.hpp"
#include "faultsim/query_path.hpp"
#include "faultsim/statistics.hpp"

namespace hdsim::faultsim {

struct TrialResult {
  TrialOutcome outcome;
  std::vector<Label> predictions;  ///< One for each query of the range.
  std::vector<bool> alarms{};      ///< Likewise.
};

/// Runs fault trials directly, with the predictions and counts that `FaultSource`, `Guard` and
/// `hdc::score_packed` would give class by class. Protections that store the same bits share one
/// draw of the faults. The baseline must outlive the runner.
class TrialRunner {
 public:
  TrialRunner(const Baseline& baseline, const FaultConfig& faults,
              std::span<const ProtectionConfig> protections, std::uint64_t seed,
              const Sites& sites = {});
  ~TrialRunner();

  /// A result a protection. A trial leaves no state, so any one can be run alone or in parts.
  [[nodiscard]] std::vector<TrialResult> run(std::uint64_t trial);
  [[nodiscard]] std::vector<TrialResult> run(std::uint64_t trial, QueryRange queries);

  /// The faults that last for a trial, in all sites, under the first protection.
  [[nodiscard]] std::vector<NamedFault> lasting_faults(std::uint64_t trial);

  /// What the statistics need to know about the trials of the protection with this index, and the
  /// flips to expect in one of its inferences.
  [[nodiscard]] Sampling sampling(std::size_t protection) const;

 private:
  class SharedDraw;

  const Baseline& baseline_;
  std::optional<QueryPath> path_;  // If any other site than the classes fails.
  std::vector<std::unique_ptr<SharedDraw>> draws_;
  std::vector<Sampling> samplings_;
};

}  // namespace hdsim::faultsim
