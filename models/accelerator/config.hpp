#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "core/named.hpp"
#include "faultsim/protection_config.hpp"
#include "hdc/config.hpp"
#include "hdc/encoder.hpp"
#include "models/bus/config.hpp"

namespace hdsim::models {

/// A number of lanes; without a value, `auto`.
using Lanes = std::optional<std::uint64_t>;

struct EncoderStageConfig {
  Lanes lanes;                     ///< Terms a cycle. It overrides the next two.
  std::uint64_t adder_lanes = 0;   ///< Of the projection encoders, whose terms are features.
  std::uint64_t bit_lanes = 0;     ///< Of the ID-level encoder, whose terms are single bits.
  std::uint64_t gather_ports = 0;  ///< Features that can be read at stored indices in a cycle.
  std::uint64_t pipeline_cycles = 0;
};

enum class Packing {
  Dense,    ///< Every bit of a row is used, so a word may straddle two banks.
  Aligned,  ///< A bank's row holds whole words, with their check bits.
};

constexpr auto names(Packing /*unused*/) {
  return std::to_array<Named<Packing>>({{Packing::Dense, "dense"}, {Packing::Aligned, "aligned"}});
}

/// The associative memory. The other on-chip memories are built from banks of the same width.
struct MemoryConfig {
  std::uint64_t banks = 0;
  std::uint64_t ports = 0;      ///< Of each bank: 1 or 2.
  std::uint64_t port_bits = 0;  ///< The width of a bank's row.
  Packing packing = Packing::Dense;
  std::uint64_t latency_cycles = 0;
};

struct GuardConfig {
  std::uint64_t latency_cycles = 0;  ///< With any protection or none; masking fits within it.
  std::uint64_t code_cycles = 0;     ///< Added by parity and SECDED.
};

/// A lane handles one stored word a cycle. With no number, an engine takes what the memory gives.
struct SearchConfig {
  Lanes lanes;          ///< It overrides the next two.
  Lanes hamming_lanes;  ///< For binary queries against one-bit words.
  Lanes cosine_lanes;   ///< For all else.
  std::uint64_t pipeline_cycles = 0;
  /// Builds the cosine engine for queries at least this wide. Without a value it fits its queries.
  std::optional<std::uint64_t> query_bits{};
};

struct TrainerConfig {
  std::uint64_t lanes = 0;  ///< Words of the integer model a cycle.
  std::uint64_t pipeline_cycles = 0;
  /// Narrows the integer model, where it is a memory of its own. Without a value it has 32 bits.
  std::optional<std::uint64_t> word_bits{};
};

/// The links between the stages.
struct StreamConfig {
  std::uint64_t width_bits = 0;
  std::uint64_t fifo_depth = 0;  ///< The records at a stage's input, with the one it works on.
};

struct ControllerConfig {
  std::uint64_t access_cycles = 0;  ///< For each register read or written.
  std::uint64_t start_cycles = 0;   ///< From a command to its first memory request.
};

/// The choices of the accelerator's designer. They hold for any classifier.
struct HardwareConfig {
  double clock_mhz = 0;
  EncoderStageConfig encoder;
  MemoryConfig memory;
  GuardConfig guard;
  SearchConfig search;
  TrainerConfig trainer;
  StreamConfig stream;
  ControllerConfig controller;
  DmaConfig dma;  ///< Each of the two channels.
  InterconnectConfig bus;
};

/// The classifier that an accelerator is built for.
struct ClassifierConfig {
  std::size_t classes = 0;
  std::size_t dimensions = 0;  ///< After pruning.
  unsigned query_bits = 1;     ///< The width of an encoded element.
  hdc::QuantizerConfig quantizer;
  faultsim::ProtectionConfig protection;
  std::optional<hdc::Encoder> encoder;          ///< Without one, queries come encoded.
  std::optional<hdc::TrainingConfig> training;  ///< Without it, there is no trainer.
  std::uint64_t seed = 0;  ///< Orders retraining, and picks the cells that Razor misses.
};

}  // namespace hdsim::models
