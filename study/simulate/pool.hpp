#pragma once

#include <optional>
#include <vector>

#include "study/store/records.hpp"

namespace hdsim::study {

/// The rows of one class in a pass, and how many of them are answered rightly on average.
struct Recall {
  double samples = 0;
  double right = 0;

  [[nodiscard]] double share() const { return right / samples; }
};

/// What one seed or several say of a design. Each seed weighs the same, however many trials it had.
/// The tallies must outlive it.
class Pool {
 public:
  explicit Pool(std::vector<const Tally*> seeds) : seeds_(std::move(seeds)) {}
  explicit Pool(const Tally& tally) : seeds_{&tally} {}

  [[nodiscard]] faultsim::SamplingUnit unit() const { return seeds_.front()->sampling.unit; }
  /// In one pass of the first seed.
  [[nodiscard]] std::uint64_t rows() const { return seeds_.front()->outcomes.front().inferences; }
  /// Of all seeds together.
  [[nodiscard]] faultsim::TrialOutcome total() const;
  [[nodiscard]] std::size_t trials() const;

  [[nodiscard]] double clean_accuracy() const;
  /// A value a seed.
  [[nodiscard]] std::vector<double> accuracies() const;
  /// Its interval covers the draw of the seeds, of the rows and of the faults.
  [[nodiscard]] faultsim::Estimate accuracy() const;
  /// These cover the draw of the faults alone.
  [[nodiscard]] faultsim::Estimate loss() const;
  [[nodiscard]] faultsim::Estimate yield(double max_loss) const;
  [[nodiscard]] faultsim::Estimate silent_rate() const;
  [[nodiscard]] faultsim::Estimate uncorrectable_words() const;

  /// By label. Empty for a store of release 0.1, as are the three below.
  [[nodiscard]] std::vector<Recall> recalls() const;
  [[nodiscard]] std::optional<Label> worst_class() const;
  [[nodiscard]] std::optional<double> worst_recall() const;
  [[nodiscard]] std::optional<double> balanced_accuracy() const;
  /// The accuracy of always answering with the commonest class.
  [[nodiscard]] double commonest_share() const;

  /// Calls `visit(label, predicted, count)` with each seed's share of the mean counts in a pass.
  template <typename Visit>
  void for_each_answer(const Visit& visit) const {
    for (const Tally* seed : seeds_) {
      const auto passes = static_cast<double>(seed->outcomes.size() * seeds_.size());
      for (Label label = 0; label < seed->confusion.classes.size(); ++label) {
        for (const auto& [predicted, count] : seed->confusion.classes[label]) {
          visit(label, predicted, static_cast<double>(count) / passes);
        }
      }
    }
  }

 private:
  [[nodiscard]] std::vector<faultsim::TrialOutcome> outcomes() const;

  std::vector<const Tally*> seeds_;
};

}  // namespace hdsim::study
