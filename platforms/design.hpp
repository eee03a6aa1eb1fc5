#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "energy/prices.hpp"
#include "energy/resources.hpp"
#include "platforms/config.hpp"
#include "platforms/results.hpp"

namespace hdsim::platforms {

/// The hardware that the blocks' plans make of a design.
struct Inventory {
  std::vector<Part> parts;
  std::uint64_t encoder_lanes = 0;     ///< With `auto` resolved; 0 without an encoder.
  std::uint64_t search_lanes = 0;      ///< With `auto` resolved.
  std::uint64_t item_memory_bits = 0;  ///< Of the encoder's tables.
  std::vector<Path> paths{};           ///< Of the datapath.
};

/// One platform, built for one classifier, at one operating point.
struct Design {
  PlatformConfig platform;
  models::ClassifierConfig classifier;
  Workload workload;
  /// The associative memory's supply during inference; without a value, nominal. The other phases
  /// run it at nominal voltage.
  std::optional<double> memory_voltage_v;
  std::optional<double> scrub_s{};  ///< The period, if the lowered sites are scrubbed in inference.
  /// That of a stored run, which keeps its area and its leakage however the plans change.
  std::optional<Inventory> recorded{};
};

[[nodiscard]] Inventory inventory(const Design& design);

/// The parts of its inventory, and the level shifters that its supplies need in inference.
[[nodiscard]] std::vector<Part> parts_of(const Design& design);

[[nodiscard]] energy::Voltages voltages(const Design& design, Phase phase);

/// The clock, slowed for the lower supply if the technology has a table of delays. The voltages
/// and the technology reach a simulation only through it, so designs that differ in nothing else
/// can share one and be priced apart. It is 0 for a `fastest_clock` at a supply that has none.
[[nodiscard]] double clock_mhz(const Design& design, Phase phase);

/// The fastest clock that the logic and any memory of standard cells meet at their supplies, if the
/// technology knows of one.
[[nodiscard]] std::optional<double> max_clock_mhz(const Design& design);

/// Why the logic cannot work at its supply and its clock, if it cannot.
[[nodiscard]] std::optional<std::string> logic_shortfall(const Design& design);

/// What a design takes of its chip.
struct Footprint {
  energy::Resources resources;
  std::vector<std::string> shortfalls;  ///< Each resource that runs out; empty if the design fits.
  std::uint64_t encoder_lanes = 0;      ///< With `auto` resolved; 0 without an encoder.
  std::uint64_t search_lanes = 0;       ///< With `auto` resolved.
  std::uint64_t memory_bits = 0;        ///< Of the associative memory, with its check bits.
  std::uint64_t item_memory_bits = 0;   ///< Of the encoder's tables.
  std::uint64_t memory_banks = 0;       ///< With `auto` resolved.
};

[[nodiscard]] Footprint footprint(const Design& design);

/// Why the platform cannot train on so many samples, if it cannot: they do not fit its DDR, or
/// their sum could overflow a narrowed integer model.
[[nodiscard]] std::optional<std::string> training_shortfall(const Design& design,
                                                            std::uint64_t samples);

}  // namespace hdsim::platforms
