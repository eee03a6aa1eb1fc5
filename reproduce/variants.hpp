#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "reproduce/evidence.hpp"
#include "study/run/workbench.hpp"

namespace hdsim::reproduce {

/// Takes the measures of some claims again under other hardware constants. Models and accuracies
/// stay as they were, a price only reprices, and each new timing of a point is simulated once.
class Variants {
 public:
  Variants(const Evidence& evidence, std::vector<Claim> claims, Boundary boundary,
           std::size_t jobs);

  [[nodiscard]] const std::vector<Claim>& claims() const { return claims_; }

  /// The constants with a plausible range that take effect in the claims' studies.
  [[nodiscard]] std::vector<study::Constant> ranged_constants() const;

  /// Whether `KEY=VALUE` overrides change any time or count, and so call for simulation.
  [[nodiscard]] bool retimes(const std::vector<std::string>& overrides) const;

  /// A reading for each claim.
  [[nodiscard]] std::vector<Reading> read(const std::vector<std::string>& overrides);

 private:
  /// An experiment, cut down to the points that the claims read.
  struct Excerpt {
    FinishedExperiment experiment;
    std::map<std::size_t, study::PreparedModel>
        models;  ///< By position; trained when first needed.

    [[nodiscard]] study::Study study(const std::vector<std::string>& overrides) const;
    void train(std::size_t jobs);
  };

  [[nodiscard]] study::Results vary(Excerpt& excerpt, const std::vector<std::string>& overrides);

  std::vector<Claim> claims_;
  Boundary boundary_;
  std::size_t jobs_;
  Observations not_run_;
  std::vector<Excerpt> excerpts_;
  std::map<std::string, std::shared_ptr<const study::PlatformRecord>> timings_;  // By record key.
};

}  // namespace hdsim::reproduce
