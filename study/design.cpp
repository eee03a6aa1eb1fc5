#include "study/design.hpp"

#include <fmt/format.h>

#include "study/config/fingerprint.hpp"

namespace hdsim::study {

platforms::Design Designer::design(const Point& point, const ModelRecord& model) {
  platforms::Design design;
  design.platform = point.platform;
  design.workload = point.workload;
  design.memory_voltage_v = point.voltage_v();

  models::ClassifierConfig& classifier = design.classifier;
  classifier.classes = model.shape.classes;
  classifier.dimensions = model.dimensions();
  classifier.query_bits = model.shape.query_bits;
  classifier.quantizer = point.model.quantizer;
  classifier.protection = point.memory.protection;
  classifier.seed = point.seed;
  if (point.import.empty()) {
    constexpr std::size_t remembered = 32;
    if (encoders_.size() > remembered) {
      encoders_.clear();
    }
    const hdc::Encoder& whole =
        encoders_
            .try_emplace(model.data_sha256 + fingerprint(point, Stage::Encoding),
                         point.model.encoder, model.shape.features, point.seed)
            .first->second;
    classifier.encoder = model.kept.empty() ? whole : whole.restricted_to(model.kept);
    classifier.training = point.model.training;
  }
  return design;
}

std::optional<std::string> infeasibility(const platforms::Design& design) {
  std::vector<std::string> causes = footprint(design).shortfalls;
  const double supply_v = voltages(design, platforms::Phase::Infer).memory_v;
  if (design.platform.curve.crashes(supply_v)) {
    causes.push_back(fmt::format("the memory crashes below {} V", *design.platform.curve.crash_v));
  }
  if (causes.empty()) {
    return std::nullopt;
  }
  return fmt::to_string(fmt::join(causes, "; "));
}

Point at_found_voltage(const Point& point, const TrialsRecord& trials) {
  return trials.search ? point.at_voltage(trials.search->voltage_v) : point;
}

}  // namespace hdsim::study
