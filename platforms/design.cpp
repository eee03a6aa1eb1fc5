#include "platforms/design.hpp"

#include <algorithm>
#include <bit>

#include <fmt/format.h>

#include "energy/banks.hpp"
#include "hdc/quantizer.hpp"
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

std::optional<double> top_clock_mhz(const energy::Technology& technology,
                                    const energy::Voltages& rails, std::span<const Path> paths) {
  const std::optional<double> logic_mhz = energy::max_clock_mhz(technology, rails.logic_v, paths);
  return technology.stores_in_standard_cells()
             ? std::min(logic_mhz, energy::max_clock_mhz(technology, rails.memory_v))
             : logic_mhz;
}

}  // namespace

Inventory inventory(const Design& design) {
  if (design.recorded) {
    return *design.recorded;
  }
  const models::Blocks blocks(design.platform.accelerator, design.classifier);
  Inventory hardware{models::parts_of(design.platform.accelerator, design.classifier),
                     blocks.encoder ? models::EncoderPlan(*blocks.encoder).lanes : 0,
                     models::SearchPlan(blocks.search).lanes,
                     blocks.encoder ? blocks.encoder->encoder.work().storage_bits : 0};
  for (const models::DatapathBlock& block : datapath_of(blocks)) {
    hardware.paths.insert(hardware.paths.end(), block.paths.begin(), block.paths.end());
  }
  return hardware;
}

std::vector<Part> parts_of(const Design& design) {
  return energy::with_level_shifters(design.platform.technology, voltages(design, Phase::Infer),
                                     inventory(design).parts);
}

energy::Voltages voltages(const Design& design, Phase phase) {
  const double nominal_v = design.platform.technology.nominal_v;
  return {
      .logic_v = design.platform.logic_voltage_v.value_or(nominal_v),
      .memory_v = phase == Phase::Infer ? design.memory_voltage_v.value_or(nominal_v) : nominal_v};
}

double clock_mhz(const Design& design, Phase phase) {
  const energy::Technology& technology = design.platform.technology;
  const energy::Voltages rails = voltages(design, phase);
  const double slowdown = std::max(energy::slowdown(technology, rails.logic_v),
                                   energy::slowdown(technology, rails.memory_v));
  if (design.platform.accelerator.clock_mhz != fastest_clock) {
    return design.platform.accelerator.clock_mhz / slowdown;
  }
  const std::vector<Path> paths = inventory(design).paths;
  const double fastest_mhz = top_clock_mhz(technology, rails, paths).value_or(0);
  const double nominal_mhz =
      energy::max_clock_mhz(technology, technology.nominal_v, paths).value_or(0);
  return technology.delay.empty() ? fastest_mhz : std::min(fastest_mhz, nominal_mhz / slowdown);
}

std::optional<double> max_clock_mhz(const Design& design) {
  return top_clock_mhz(design.platform.technology, voltages(design, Phase::Infer),
                       inventory(design).paths);
}

std::optional<std::string> logic_shortfall(const Design& design) {
  const energy::Technology& technology = design.platform.technology;
  const double logic_v = voltages(design, Phase::Infer).logic_v;
  if (const double least_v = energy::least_logic_v(technology); logic_v < least_v) {
    return fmt::format("the technology has no clock for logic below {} V", least_v);
  }
  const double needed_mhz =
      std::max(clock_mhz(design, Phase::Train), clock_mhz(design, Phase::Infer));
  if (const double top_mhz =
          energy::max_clock_mhz(technology, logic_v, inventory(design).paths).value_or(needed_mhz);
      needed_mhz > top_mhz * (1 + 1e-9)) {
    return fmt::format("needs a clock of {:.6g} MHz, the logic meets {:.6g} MHz at {} V",
                       needed_mhz, top_mhz, logic_v);
  }
  return std::nullopt;
}

Footprint footprint(const Design& design) {
  const models::ClassifierConfig& classifier = design.classifier;
  const Inventory hardware = inventory(design);
  const energy::Technology& technology = design.platform.technology;

  Footprint result;
  result.resources = energy::estimate_resources(
      technology,
      energy::with_level_shifters(technology, voltages(design, Phase::Infer), hardware.parts));
  result.shortfalls = energy::shortfalls(technology, result.resources);
  const MemoryMap map(design);
  const std::uint64_t query_bytes =
      map.region(0, map.sample_bytes + sizeof(models::Trailer)).stride + sizeof(models::Prediction);
  if (auto shortfall =
          ddr_shortfall(map, std::max(query_bytes, map.region(0, map.class_bytes).stride),
                        "a query or a class")) {
    result.shortfalls.push_back(*shortfall);
  }
  result.encoder_lanes = hardware.encoder_lanes;
  result.search_lanes = hardware.search_lanes;
  result.item_memory_bits = hardware.item_memory_bits;
  const models::SramPlan memory(models::memory_of(design.platform.accelerator, classifier));
  result.memory_bits = memory.layout.cells();
  result.memory_banks = memory.banks.count;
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
