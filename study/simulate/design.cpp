#include "study/simulate/design.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "study/config/fingerprint.hpp"
#include "study/store/first_inventory.hpp"

namespace hdsim::study {
namespace {

/// Such a memory is logic: it makes no errors, and must meet its clock.
std::optional<std::string> standard_cell_shortfall(const Point& point) {
  const energy::Technology& technology = point.platform.technology;
  const double supply_v = point.voltage_v();
  if (const double least_v = least_logic_v(technology); supply_v < least_v) {
    return fmt::format("the technology has no clock for a memory of standard cells below {} V",
                       least_v);
  }
  const double clock_mhz = point.platform.accelerator.clock_mhz;
  const double needed_mhz = clock_mhz / slowdown(technology, supply_v);
  if (const double top_mhz = max_clock_mhz(technology, supply_v).value_or(needed_mhz);
      clock_mhz != platforms::fastest_clock && needed_mhz > top_mhz) {
    return fmt::format("needs a clock of {:.6g} MHz, the memory's cells meet {:.6g} MHz at {} V",
                       needed_mhz, top_mhz, supply_v);
  }
  return std::nullopt;
}

}  // namespace

hdc::EncoderConfig encoder_config(const Point& point, const InputShape& shape) {
  hdc::EncoderConfig config = point.model.encoder;
  config.feature_bits = point.dataset.feature_bits;
  config.image_columns = shape.image_columns;
  config.has_thresholds = config.kind == hdc::EncoderKind::Patch;
  return config;
}

platforms::Design design_without_encoder(const Point& point, const InputShape& shape,
                                         std::size_t dimensions) {
  platforms::Design design;
  design.platform = point.platform;
  design.workload = point.workload;
  design.memory_voltage_v = point.voltage_v();
  if (point.memory.faults.has(faultsim::FaultKind::Upset)) {
    design.scrub_s = point.memory.faults.upset.scrub_s;
  }

  models::ClassifierConfig& classifier = design.classifier;
  classifier.classes = shape.classes;
  classifier.dimensions = dimensions;
  classifier.query_bits = shape.query_bits;
  classifier.quantizer = point.model.quantizer;
  classifier.protection = point.memory.protection;
  classifier.seed = point.seed;
  classifier.sites = point.memory.sites;
  classifier.bias.resize(shape.has_bias ? shape.classes : 0);
  if (point.import.empty() && point.platform.trains) {
    classifier.training = point.model.training;
  }
  return design;
}

platforms::Design Designer::design(const Point& point, const ModelRecord& model,
                                   const PlatformRecord* run) {
  platforms::Design design = design_without_encoder(point, model.shape, model.dimensions());
  if (model.shape.features > 0) {
    design.classifier.encoder = encoder(point, model);
  }
  if (run != nullptr) {
    design.recorded = run->inventory
                          ? run->inventory
                          : first_inventory(design, *run->phase(platforms::Phase::Infer));
  }
  return design;
}

hdc::Encoder Designer::encoder(const Point& point, const ModelRecord& model) {
  constexpr std::size_t remembered = 32;
  if (encoders_.size() > remembered) {
    encoders_.clear();
  }
  hdc::EncoderConfig unspread = point.model.encoder;
  unspread.spread = false;
  const hdc::Encoder& whole =
      encoders_
          .try_emplace(model.data_sha256 + fingerprint(point, Stage::Encoding),
                       model.encoder.value_or(unspread), model.shape.features, point.seed)
          .first->second;
  return model.kept.empty() ? whole : whole.restricted_to(model.kept);
}

std::optional<std::string> infeasibility(const Point& point, const platforms::Design& design,
                                         const platforms::Footprint& footprint) {
  std::vector<std::string> causes = footprint.shortfalls;
  for (const auto& cause : {logic_shortfall(design), memory_shortfall(point)}) {
    if (cause) {
      causes.push_back(*cause);
    }
  }
  if (causes.empty()) {
    return std::nullopt;
  }
  return fmt::to_string(fmt::join(causes, "; "));
}

std::optional<std::string> memory_shortfall(const Point& point) {
  const double supply_v = point.voltage_v();
  const energy::Technology& technology = point.platform.technology;
  if (technology.stores_in_standard_cells()) {
    if (auto shortfall = standard_cell_shortfall(point)) {
      return shortfall;
    }
  } else if (point.platform.curve.crashes(supply_v)) {
    return fmt::format("the memory crashes below {} V", *point.platform.curve.crash_v);
  }
  if (faultsim::at_least(supply_v, technology.nominal_v)) {
    return std::nullopt;
  }
  if (const auto& end_v = point.memory.map_lowest_v;
      end_v && point.memory.has_map_with_voltages() && !faultsim::at_least(supply_v, *end_v)) {
    return fmt::format("the map {} does not say what fails below {} V",
                       point.memory.map_file.filename().string(),
                       std::min(*end_v, technology.nominal_v));
  }
  if (point.memory.ber_is_shared) {
    return "memory.ber gives one error rate for several voltages, so it vouches for no lowered "
           "one; "
           "give the rate of each in platform.error_rate.points";
  }
  if (!technology.delay.empty() &&
      !faultsim::at_least(supply_v, technology.delay.front().voltage_v)) {
    return fmt::format("platform.delay does not say how slow the memory is below {} V",
                       technology.delay.front().voltage_v);
  }
  return std::nullopt;
}

bool is_beyond_curve(const Point& point) {
  const double supply_v = point.voltage_v();
  return point.ber() && !point.platform.technology.stores_in_standard_cells() &&
         !faultsim::at_least(supply_v, point.platform.technology.nominal_v) &&
         point.platform.curve.ends_above(supply_v);
}

std::optional<std::string> doubt_of_supply(const Point& point) {
  if (is_beyond_curve(point)) {
    return "the voltage is below the range of the error-rate curve";
  }
  const MemorySettings& memory = point.memory;
  // A map is a measurement of one memory.
  const bool is_mapped =
      memory.has_map_with_voltages() && memory.sites == std::vector{faultsim::Site::Classes};
  if (!point.ber() && !is_mapped && !point.platform.technology.stores_in_standard_cells() &&
      !faultsim::at_least(point.voltage_v(), point.platform.technology.nominal_v)) {
    return "none of memory.faults says what fails in each site at a lowered voltage; add transient "
           "or permanent";
  }
  return std::nullopt;
}

Point at_found_voltage(const Point& point, const TrialsRecord& trials) {
  return trials.search ? point.at_voltage(trials.search->voltage_v) : point;
}

}  // namespace hdsim::study
