#pragma once

#include <cstdint>

namespace hdsim::faultsim {

/// What became of the flipped bits. Each is counted once.
struct FlipCounts {
  std::uint64_t masked = 0;     ///< Flagged by Razor.
  std::uint64_t corrected = 0;  ///< Put right by a code.
  std::uint64_t detected = 0;   ///< Noticed by a code that could not put them right.
  std::uint64_t silent = 0;     ///< Unnoticed or miscorrected.

  [[nodiscard]] std::uint64_t total() const { return masked + corrected + detected + silent; }

  FlipCounts& operator+=(const FlipCounts& other) {
    masked += other.masked;
    corrected += other.corrected;
    detected += other.detected;
    silent += other.silent;
    return *this;
  }

  bool operator==(const FlipCounts&) const = default;
};

/// One trial's predictions against the fault-free ones for the same queries.
struct TrialOutcome {
  std::uint64_t inferences = 0;
  std::uint64_t clean_correct = 0;  ///< Right without faults.
  std::uint64_t broken = 0;         ///< Right without faults, wrong with them.
  std::uint64_t mended = 0;         ///< Wrong without faults, right with them.
  std::uint64_t changed = 0;        ///< Any other class than without faults.
  FlipCounts flips;

  [[nodiscard]] std::uint64_t correct() const { return clean_correct + mended - broken; }
  /// The clean accuracy minus the faulty one.
  [[nodiscard]] double loss() const;

  /// Counts one inference.
  void record(std::uint32_t label, std::uint32_t clean_prediction, std::uint32_t prediction);
  /// Joins parts of a trial, or totals trials.
  TrialOutcome& operator+=(const TrialOutcome& other);

  bool operator==(const TrialOutcome&) const = default;
};

}  // namespace hdsim::faultsim
