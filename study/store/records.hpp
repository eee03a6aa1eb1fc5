#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "faultsim/outcome.hpp"
#include "faultsim/safe_voltage.hpp"
#include "faultsim/statistics.hpp"
#include "hdc/config.hpp"
#include "hdc/hypervectors.hpp"
#include "platforms/results.hpp"

namespace hdsim::study {

/// The size of what a point reads: a data set, or an imported model and its queries.
struct InputShape {
  std::size_t features = 0;  ///< 0 for an imported model without its encoder.
  std::size_t classes = 0;
  std::size_t train_samples = 0;
  std::size_t test_samples = 0;
  std::size_t dimensions = 0;  ///< Before any pruning that the study does.
  unsigned query_bits = 1;
};

/// What is known of a model without faults or hardware.
struct ModelRecord {
  std::string data_sha256;
  InputShape shape;
  std::vector<hdc::Dimension> kept;  ///< Empty unless it is pruned.
  std::size_t epochs = 0;
  double accuracy = 0;
  std::optional<double> agreement;  ///< With the predictions that an imported file holds.
  /// Absent without an encoder, and from the records of release 0.1, which spread no windows.
  std::optional<hdc::EncoderConfig> encoder{};

  [[nodiscard]] std::size_t dimensions() const {
    return kept.empty() ? shape.dimensions : kept.size();
  }
};

/// What a search for the lowest safe voltage found.
struct VoltageSearchRecord {
  double voltage_v = 0;          ///< Where the point runs.
  faultsim::SafeVoltage safe;    ///< By the model's own loss.
  std::uint64_t inferences = 0;  ///< At all the voltages tried.
};

/// The fault trials of one point.
struct TrialsRecord {
  faultsim::Sampling sampling;
  std::vector<faultsim::TrialOutcome> outcomes;
  std::uint64_t predictions_hash = 0;
  std::optional<VoltageSearchRecord> search;

  [[nodiscard]] faultsim::Estimate loss() const { return paired_loss(outcomes, sampling); }
};

/// The times and counts of a design on its platform, before they are priced.
struct PlatformRecord {
  platforms::Simulation simulation;  ///< Only its phases are kept.
  std::string training_shortfall;    ///< Why there are no training phases, if they do not fit.
  std::optional<double> online_accuracy;
  std::optional<double> peak_throughput_hz;  ///< Only at an arrival rate: what it does without one.

  /// Null if the phase did not run.
  [[nodiscard]] const platforms::PhaseResult* phase(platforms::Phase which) const;
};

/// A record as JSON. A field may be added; any other change to what these write needs a new format.
template <typename Record>
[[nodiscard]] std::string serialise_record(const Record& record);
template <typename Record>
[[nodiscard]] Record parse_record(const std::string& json);

}  // namespace hdsim::study
