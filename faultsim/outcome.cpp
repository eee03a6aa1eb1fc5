#include "faultsim/outcome.hpp"

namespace hdsim::faultsim {

double TrialOutcome::loss() const {
  return (static_cast<double>(broken) - static_cast<double>(mended)) /
         static_cast<double>(inferences);
}

void TrialOutcome::record(std::uint32_t label, std::uint32_t clean_prediction,
                          std::uint32_t prediction, bool alarm) {
  const bool was_right = clean_prediction == label;
  const bool is_right = prediction == label;
  ++inferences;
  clean_correct += was_right ? 1 : 0;
  broken += was_right && !is_right ? 1 : 0;
  mended += is_right && !was_right ? 1 : 0;
  alarms += alarm ? 1 : 0;
  if (prediction != clean_prediction) {
    ++changed;
    ++(alarm ? changed_flagged : changed_silent);
  }
}

TrialOutcome& TrialOutcome::operator+=(const TrialOutcome& other) {
  inferences += other.inferences;
  clean_correct += other.clean_correct;
  broken += other.broken;
  mended += other.mended;
  changed += other.changed;
  flips += other.flips;
  alarms += other.alarms;
  changed_flagged += other.changed_flagged;
  changed_silent += other.changed_silent;
  return *this;
}

}  // namespace hdsim::faultsim
