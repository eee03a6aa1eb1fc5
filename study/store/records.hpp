#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "faultsim/confusion.hpp"
#include "faultsim/outcome.hpp"
#include "faultsim/safe_voltage.hpp"
#include "faultsim/statistics.hpp"
#include "faultsim/vulnerability.hpp"
#include "hdc/config.hpp"
#include "hdc/hypervectors.hpp"
#include "platforms/design.hpp"

namespace hdsim::study {

/// The size of what a point reads: a data set, or an imported model and its queries.
struct InputShape {
  std::size_t features = 0;  ///< 0 for an imported model without its encoder.
  std::size_t classes = 0;
  std::size_t train_samples = 0;
  std::size_t test_samples = 0;
  std::size_t dimensions = 0;  ///< Before any pruning that the study does.
  unsigned query_bits = 1;
  std::size_t validation_samples = 0;
  bool test_is_unused = false;  ///< Its test rows are none of those that chose a design.
  std::size_t image_columns = 0;
  bool has_bias = false;
};

/// A model's answers to one set of rows, in one trial or more.
struct Tally {
  faultsim::Sampling sampling;
  std::vector<faultsim::TrialOutcome> outcomes;
  faultsim::Confusion confusion;  ///< Over all trials. Release 0.1 kept none.
};

/// Those to the test rows and, if rows are held out for it, to the validation rows.
struct Tallies : Tally {
  std::optional<Tally> validation;

  /// The rows that the goal is judged on.
  [[nodiscard]] const Tally& judged() const {
    return validation ? *validation : static_cast<const Tally&>(*this);
  }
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
  std::vector<std::string> class_names{};  ///< An imported model's classes have only numbers.
  Tallies clean{};
  std::optional<faultsim::Vulnerability> vulnerability{};  ///< On the test rows, if asked for.

  [[nodiscard]] std::size_t dimensions() const {
    return kept.empty() ? shape.dimensions : kept.size();
  }
  [[nodiscard]] std::string class_name(std::size_t label) const {
    return label < class_names.size() ? class_names[label] : std::to_string(label);
  }
};

/// What a search for the lowest safe voltage found.
struct VoltageSearchRecord {
  double voltage_v = 0;          ///< Where the point runs.
  faultsim::SafeVoltage safe;    ///< By the model's own loss.
  std::uint64_t inferences = 0;  ///< At all the voltages tried.
};

/// The fault trials of one point.
struct TrialsRecord : Tallies {
  std::uint64_t predictions_hash = 0;
  std::optional<VoltageSearchRecord> search;
};

/// The times and counts of a design on its platform, before they are priced.
struct PlatformRecord {
  platforms::Simulation simulation;  ///< Only its phases are kept.
  std::string training_shortfall;    ///< Why there are no training phases, if they do not fit.
  std::optional<double> online_accuracy;
  std::optional<double> peak_throughput_hz;  ///< Only at an arrival rate: what it does without one.
  std::optional<platforms::Inventory> inventory{};  ///< Release 0.1 kept none.

  /// Null if the phase did not run.
  [[nodiscard]] const platforms::PhaseResult* phase(platforms::Phase which) const;
  /// The phase in which the chip serves its workload: online learning if there is any.
  [[nodiscard]] const platforms::PhaseResult& service() const;
};

/// The keys of the records that a run is made of. One that did not get so far lacks the later ones.
struct RunRecords {
  std::string model;
  std::string trials;
  std::string platform;
};

/// How a point of a winning design was tried again.
struct ConfirmationRecord {
  /// A run for each fresh seed. They have no trials if they missed the goal even without faults.
  std::vector<RunRecords> fresh;
  /// That of the best clean model on them. Release 0.1 stored only a `TrialsRecord`, without it.
  std::optional<double> best_accuracy;
  /// Where a searched voltage had to rise: the new one, and the point's own runs there.
  double voltage_v = 0;
  std::vector<RunRecords> own;
};

/// A record as JSON. A field may be added; any other change to what these write needs a new format.
template <typename Record>
[[nodiscard]] std::string serialise_record(const Record& record);
/// Throws InputError that names the `store`.
template <typename Record>
[[nodiscard]] Record parse_record(const std::string& json, const std::filesystem::path& store = {});

}  // namespace hdsim::study
