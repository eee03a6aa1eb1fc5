#include "platforms/design.hpp"

#include <algorithm>
#include <bit>

#include <fmt/format.h>

#include "hdc/quantizer.hpp"
#include "models/accelerator/plan.hpp"
#include "models/accelerator/registers.hpp"
#include "models/accelerator/validation.hpp"
#include "platforms/memory_map.hpp"

namespace hdsim::platforms {
namespace {

std::optional<std::string> ddr_shortfall(const MemoryMap& map, std::uint64_t bytes,
                                         std::string_view purpose) {
  if (bytes <= map.capacity_bytes) {
    return std::nullopt;
  }
  return fmt::format("needs {} bytes of DDR for {}, the board has {}", bytes, purpose,
                     map.capacity_bytes);
}

}  // namespace

energy::Voltages voltages(const Design& design, Phase phase) {
  const double nominal_v = design.platform.technology.nominal_v;
  return {
      .logic_v = design.platform.logic_voltage_v.value_or(nominal_v),
      .memory_v = phase == Phase::Infer ? design.memory_voltage_v.value_or(nominal_v) : nominal_v};
}

double clock_mhz(const Design& design, Phase phase) {
  const energy::Technology& technology = design.platform.technology;
  const energy::Voltages rails = voltages(design, phase);
  return design.platform.accelerator.clock_mhz /
         std::max(energy::slowdown(technology, rails.logic_v),
                  energy::slowdown(technology, rails.memory_v));
}

Footprint footprint(const Design& design) {
  const models::ClassifierConfig& classifier = design.classifier;
  const models::HardwareConfig& hardware = validated(design.platform.accelerator, classifier);
  const energy::Technology& technology = design.platform.technology;

  Footprint result;
  result.resources = energy::estimate_resources(technology, parts_of(hardware, classifier));
  result.shortfalls = energy::shortfalls(technology, result.resources);
  const MemoryMap map(design);
  const std::uint64_t query_bytes =
      map.region(0, map.sample_bytes + sizeof(models::Trailer)).stride + sizeof(models::Prediction);
  if (auto shortfall =
          ddr_shortfall(map, std::max(query_bytes, map.region(0, map.class_bytes).stride),
                        "a query or a class")) {
    result.shortfalls.push_back(*shortfall);
  }
  result.search_lanes = plan_search(hardware, classifier).lanes;
  result.memory_bits = plan_memory(hardware, classifier).layout.cells();
  if (classifier.encoder) {
    result.encoder_lanes = plan_encoder(hardware, *classifier.encoder).lanes;
    result.item_memory_bits = classifier.encoder->work().storage_bits;
  }
  return result;
}

std::optional<std::string> training_shortfall(const Design& design, std::uint64_t samples) {
  const std::optional<std::uint64_t> word_bits = design.platform.accelerator.trainer.word_bits;
  const std::uint64_t sum_bits = std::bit_width(samples) + design.classifier.query_bits;
  if (word_bits && sum_bits > *word_bits && !hdc::is_one_memory(design.classifier.quantizer)) {
    return fmt::format("needs {} bits for a sum of {} samples, the trainer has {}", sum_bits,
                       samples, *word_bits);
  }
  const MemoryMap map(design);
  return ddr_shortfall(map, map.training_encodings(samples).at(samples),
                       "the training samples and their encodings");
}

}  // namespace hdsim::platforms
