#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/table.hpp"
#include "reproduce/paper.hpp"

namespace hdsim::reproduce {

/// A claim, held against the simulation.
struct Finding {
  Claim claim;
  Reading reading;
  std::optional<double> error;  ///< Simulated less paper; over paper, if the margin is relative.
  Verdict verdict = Verdict::Incomplete;
  Verdict expected = Verdict::Reproduced;

  /// Whether it fares worse than its file records. Absent data can neither pass nor fail it.
  [[nodiscard]] bool lost() const { return verdict < expected && reading.absent.empty(); }
  /// The claim's note, after whatever kept it from being measured in full.
  [[nodiscard]] std::string note() const;
};

[[nodiscard]] std::vector<Finding> judge(const std::vector<Claim>& claims,
                                         const Observations& observations, bool quick);

/// `claims.csv`.
[[nodiscard]] Table claims_table(const std::vector<Finding>& findings);

/// A sentence that counts the verdicts.
[[nodiscard]] std::string tally(const std::vector<Finding>& findings);

}  // namespace hdsim::reproduce
