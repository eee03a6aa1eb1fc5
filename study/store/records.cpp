#include "study/store/records.hpp"

#include <algorithm>
#include <cmath>

#include "core/input_error.hpp"
#include "platforms/results_json.hpp"

namespace hdsim::faultsim {

NLOHMANN_JSON_SERIALIZE_ENUM(SamplingUnit, {{SamplingUnit::Inference, "inference"},
                                            {SamplingUnit::Chip, "chip"},
                                            {SamplingUnit::Nothing, "nothing"}})
HDSIM_JSON(Sampling, unit, expected_flips)
HDSIM_JSON(TrialOutcome, inferences, clean_correct, broken, mended, changed, flips, alarms,
           changed_flagged, changed_silent)
HDSIM_JSON(Vulnerability, flips, changed)
HDSIM_JSON(Confusion, classes)
HDSIM_JSON(SafeVoltage, value_v, low_v, high_v)

}  // namespace hdsim::faultsim

namespace hdsim {
HDSIM_JSON(Part, action, copies, module, is_retained)
HDSIM_JSON(Path, gates, selects, carries, sums)
}  // namespace hdsim

namespace hdsim::platforms {
HDSIM_JSON(Inventory, parts, encoder_lanes, search_lanes, item_memory_bits, paths)
}  // namespace hdsim::platforms

namespace hdsim::hdc {
HDSIM_JSON(EncoderConfig, kind, dimensions, window, density, levels, binarize, encoded_bits, spread,
           feature_bits, image_columns, has_thresholds)
}  // namespace hdsim::hdc

namespace hdsim::study {

HDSIM_JSON(InputShape, features, classes, train_samples, test_samples, dimensions, query_bits,
           validation_samples, test_is_unused, image_columns, has_bias)
HDSIM_JSON(Tally, sampling, outcomes, confusion)
HDSIM_JSON(Tallies, sampling, outcomes, confusion, validation)
HDSIM_JSON(ModelRecord, data_sha256, shape, kept, epochs, accuracy, agreement, encoder, class_names,
           clean, vulnerability)
HDSIM_JSON(VoltageSearchRecord, voltage_v, safe, inferences)
HDSIM_JSON(TrialsRecord, sampling, outcomes, confusion, validation, predictions_hash, search)
HDSIM_JSON(RunRecords, model, trials, platform)
HDSIM_JSON(ConfirmationRecord, fresh, best_accuracy, voltage_v, own)
HDSIM_JSON(PlatformRecord, simulation, training_shortfall, online_accuracy, peak_throughput_hz,
           inventory)

const platforms::PhaseResult* PlatformRecord::phase(platforms::Phase which) const {
  const auto found = std::ranges::find(simulation.phases, which, &platforms::PhaseResult::phase);
  return found == simulation.phases.end() ? nullptr : &*found;
}

const platforms::PhaseResult& PlatformRecord::service() const {
  const platforms::PhaseResult* online = phase(platforms::Phase::Online);
  return online != nullptr ? *online : *phase(platforms::Phase::Infer);
}

template <typename Record>
std::string serialise_record(const Record& record) {
  return nlohmann::json(record).dump();
}

template <typename Record>
Record parse_record(const std::string& json, const std::filesystem::path& store) try {
  auto record = nlohmann::json::parse(json).get<Record>();
  if constexpr (std::is_same_v<Record, PlatformRecord>) {
    // Release 0.1 stored no roles. This is the one that pricing needs.
    for (platforms::PhaseResult& phase : record.simulation.phases) {
      for (ModuleActivity& module : phase.modules) {
        module.role = module.module == "memory" ? Role::Memory : module.role;
      }
    }
  } else if constexpr (std::is_same_v<Record, ModelRecord>) {
    if (record.clean.outcomes.empty()) {  // Release 0.1 stored only the accuracy.
      faultsim::TrialOutcome& pass = record.clean.outcomes.emplace_back();
      pass.inferences = record.shape.test_samples;
      pass.clean_correct = static_cast<std::uint64_t>(
          std::round(record.accuracy * static_cast<double>(pass.inferences)));
      record.clean.sampling.unit = faultsim::SamplingUnit::Nothing;
    }
  }
  return record;
} catch (const nlohmann::json::exception&) {
  throw InputError({store}, "a record is damaged; move the file away, and run the study again");
}

template std::string serialise_record(const ModelRecord&);
template std::string serialise_record(const TrialsRecord&);
template std::string serialise_record(const PlatformRecord&);
template std::string serialise_record(const ConfirmationRecord&);
template ConfirmationRecord parse_record(const std::string&, const std::filesystem::path&);
template ModelRecord parse_record(const std::string&, const std::filesystem::path&);
template TrialsRecord parse_record(const std::string&, const std::filesystem::path&);
template PlatformRecord parse_record(const std::string&, const std::filesystem::path&);

}  // namespace hdsim::study
