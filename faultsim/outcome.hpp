#pragma once

#include <cstdint>

namespace hdsim::faultsim {

/// What became of the flipped bits. Each is counted in one of the first four.
struct FlipCounts {
  std::uint64_t masked = 0;     ///< Flagged by Razor.
  std::uint64_t corrected = 0;  ///< Put right by a code.
  std::uint64_t detected = 0;   ///< Noticed by a code that could not put them right.
  std::uint64_t silent = 0;     ///< Unnoticed or miscorrected.
  /// The codewords with more flips than their code corrects, whether or not it noticed.
  std::uint64_t uncorrectable = 0;

  [[nodiscard]] std::uint64_t total() const { return masked + corrected + detected + silent; }
  /// Whether the guard met an error that it could not correct. Masking only softens one.
  [[nodiscard]] bool raise_alarm() const { return masked + detected > 0; }

  [[nodiscard]] FlipCounts times(std::uint64_t reads) const {
    return {masked * reads, corrected * reads, detected * reads, silent * reads,
            uncorrectable * reads};
  }
  FlipCounts& operator+=(const FlipCounts& other) {
    masked += other.masked;
    corrected += other.corrected;
    detected += other.detected;
    silent += other.silent;
    uncorrectable += other.uncorrectable;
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
  std::uint64_t alarms = 0;           ///< The inferences whose flips raised one.
  std::uint64_t changed_flagged = 0;  ///< Of the `changed`, those with an alarm
  std::uint64_t changed_silent = 0;   ///< and those without.

  [[nodiscard]] std::uint64_t correct() const { return clean_correct + mended - broken; }
  /// The clean accuracy minus the faulty one.
  [[nodiscard]] double loss() const;

  /// False for the stored trials of a release that did not count alarms, unless it had none.
  [[nodiscard]] bool knows_alarms() const {
    return changed_flagged + changed_silent == changed && (alarms > 0) == flips.raise_alarm();
  }

  /// Counts one inference.
  void record(std::uint32_t label, std::uint32_t clean_prediction, std::uint32_t prediction,
              bool alarm = false);
  /// Joins parts of a trial, or totals trials.
  TrialOutcome& operator+=(const TrialOutcome& other);

  bool operator==(const TrialOutcome&) const = default;
};

}  // namespace hdsim::faultsim
