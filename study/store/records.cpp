#include "study/store/records.hpp"

#include <algorithm>

#include "platforms/results_json.hpp"

namespace hdsim::faultsim {

NLOHMANN_JSON_SERIALIZE_ENUM(SamplingUnit, {{SamplingUnit::Inference, "inference"},
                                            {SamplingUnit::Chip, "chip"},
                                            {SamplingUnit::Nothing, "nothing"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Sampling, unit, expected_flips)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TrialOutcome, inferences, clean_correct, broken, mended, changed,
                                   flips)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SafeVoltage, value_v, low_v, high_v)

}  // namespace hdsim::faultsim

namespace hdsim::hdc {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(EncoderConfig, kind, dimensions, window, density, levels,
                                   binarize, encoded_bits, spread)
}  // namespace hdsim::hdc

namespace hdsim::study {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(InputShape, features, classes, train_samples, test_samples,
                                   dimensions, query_bits)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(ModelRecord, data_sha256, shape, kept, epochs,
                                                accuracy, agreement, encoder)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(VoltageSearchRecord, voltage_v, safe, inferences)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TrialsRecord, sampling, outcomes, predictions_hash, search)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(PlatformRecord, simulation, training_shortfall,
                                                online_accuracy, peak_throughput_hz)

const platforms::PhaseResult* PlatformRecord::phase(platforms::Phase which) const {
  const auto found = std::ranges::find(simulation.phases, which, &platforms::PhaseResult::phase);
  return found == simulation.phases.end() ? nullptr : &*found;
}

template <typename Record>
std::string serialise_record(const Record& record) {
  return nlohmann::json(record).dump();
}

template <typename Record>
Record parse_record(const std::string& json) {
  return nlohmann::json::parse(json).get<Record>();
}

template std::string serialise_record(const ModelRecord&);
template std::string serialise_record(const TrialsRecord&);
template std::string serialise_record(const PlatformRecord&);
template ModelRecord parse_record(const std::string&);
template TrialsRecord parse_record(const std::string&);
template PlatformRecord parse_record(const std::string&);

}  // namespace hdsim::study
