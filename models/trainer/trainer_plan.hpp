#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "hdc/config.hpp"
#include "models/common/plan_builder.hpp"

namespace hdsim::models {

struct TrainerHardware {
  std::uint64_t lanes = 32;  ///< Words of the integer model a cycle.
  std::uint64_t pipeline_cycles = 3;
  /// Narrows the integer model, where it is a memory of its own. Without a value it has 32 bits.
  std::optional<std::uint64_t> word_bits{};
};

struct TrainerConfig {
  ModelShape model{};
  hdc::QuantizerKind quantizer = hdc::QuantizerKind::Scale;
  hdc::TrainingConfig training{};
  TrainerHardware hardware{};
  StreamConfig stream{};
  std::uint64_t port_bits = 64;  ///< The width of a bank of the integer model.
  double clock_mhz = default_clock_mhz;
};

struct TrainerPlan {
  explicit TrainerPlan(const TrainerConfig& config);

  bool one_memory;  ///< The integer model is the associative memory.
  Step sample;      ///< Taking any sample, and draining the pipeline after it.
  Step update;      ///< Adding a sample to one class, or subtracting it.
  Step measure;     ///< One class's part in choosing the divisor.
  Step quantize;    ///< One class.
  std::vector<Part> parts;
};

}  // namespace hdsim::models
