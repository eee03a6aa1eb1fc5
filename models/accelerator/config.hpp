#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "models/bus/config.hpp"
#include "models/encoder/encoder_plan.hpp"
#include "models/guard/guard_plan.hpp"
#include "models/memory/sram_plan.hpp"
#include "models/search/search_plan.hpp"
#include "models/trainer/trainer_plan.hpp"

namespace hdsim::models {

struct ControllerConfig {
  std::uint64_t access_cycles = 2;  ///< For each register read or written.
  std::uint64_t start_cycles = 4;   ///< From a command to its first memory request.
};

/// The rail of the associative memory.
struct SupplyConfig {
  double nominal_v = 0.8;    ///< Where it starts, and the most that it gives.
  double settling_s = 1e-6;  ///< From a request to the new voltage.
};

/// The choices of the accelerator's designer. They hold for any classifier.
struct HardwareConfig {
  double clock_mhz = default_clock_mhz;
  EncoderHardware encoder{};
  SramHardware memory{};  ///< The other on-chip memories are built from banks of the same width.
  GuardHardware guard{};
  SearchHardware search{};
  TrainerHardware trainer{};
  StreamConfig stream{};
  ControllerConfig controller{};
  DmaConfig dma{};  ///< Each of the two channels.
  InterconnectConfig bus{};
  SupplyConfig supply{};
};

/// The classifier that an accelerator is built for.
struct ClassifierConfig {
  std::size_t classes = ModelShape().classes;
  std::size_t dimensions = ModelShape().dimensions;  ///< After pruning.
  unsigned query_bits = 1;                           ///< The width of an encoded element.
  hdc::QuantizerConfig quantizer{};
  faultsim::ProtectionConfig protection{};
  std::optional<hdc::Encoder> encoder{};          ///< Without one, queries come encoded.
  std::optional<hdc::TrainingConfig> training{};  ///< Without it, there is no trainer.
  std::uint64_t seed =
      0;  ///< Orders retraining, and picks the faults and the cells that Razor misses.
  /// The memories on the supply that is scaled. Only they fail.
  std::vector<faultsim::Site> sites{faultsim::Site::Classes};
  std::vector<std::int64_t> bias{};  ///< The model's, if it has one. Registers hold it.

  [[nodiscard]] bool lowers(faultsim::Site site) const {
    return std::ranges::count(sites, site) > 0;
  }
};

/// The config of the associative memory.
[[nodiscard]] SramConfig memory_of(const HardwareConfig& hardware,
                                   const ClassifierConfig& classifier);

/// The config of each block of an accelerator.
struct Blocks {
  /// Throws std::invalid_argument, naming the field, if they do not fit together.
  Blocks(const HardwareConfig& hardware, const ClassifierConfig& classifier);

  /// The banks of each site that can fail.
  [[nodiscard]] std::vector<faultsim::Banks> lowered_sites() const;

  SramConfig memory;
  GuardConfig guard;
  SearchConfig search;
  std::optional<EncoderConfig> encoder;
  std::optional<TrainerConfig> trainer;
};

/// The hardware of a module that the RTL has too.
struct DatapathBlock {
  std::string module;
  std::vector<Part> parts;
  std::vector<Path> paths;
  std::vector<Part> tables{};  ///< Memories that the RTL leaves outside.
};

/// The encoder if there is one, what the guard reads through, and the search.
[[nodiscard]] std::vector<DatapathBlock> datapath_of(const Blocks& blocks);

/// The rest of an accelerator's hardware.
[[nodiscard]] std::vector<Part> parts_around_datapath(const HardwareConfig& hardware,
                                                      const Blocks& blocks);

/// All the hardware of an accelerator.
[[nodiscard]] std::vector<Part> parts_of(const HardwareConfig& hardware,
                                         const ClassifierConfig& classifier);

}  // namespace hdsim::models
