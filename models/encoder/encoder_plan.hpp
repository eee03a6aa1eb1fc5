#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "faultsim/site.hpp"
#include "hdc/encoder.hpp"
#include "models/common/plan_builder.hpp"

namespace hdsim::models {

struct EncoderHardware {
  Lanes lanes{};                    ///< Terms a cycle. It overrides the next two.
  std::uint64_t adder_lanes = 128;  ///< Of the projection encoders, whose terms are features.
  std::uint64_t bit_lanes = 2048;   ///< Of the ID-level encoder, whose terms are single bits.
  std::uint64_t gather_ports = 16;  ///< Features that can be read at stored indices in a cycle.
  std::uint64_t pipeline_cycles = 4;
};

struct EncoderConfig {
  hdc::Encoder encoder{hdc::EncoderConfig{}, /*features=*/64, /*seed=*/1};
  EncoderHardware hardware{};
  StreamConfig stream{};
  std::uint64_t item_port_bits = 64;  ///< The width of a bank of the item memory.
  double clock_mhz = default_clock_mhz;
  bool lowered = false;    ///< Whether its tables are on the memory's supply, and so can fail.
  std::uint64_t seed = 1;  ///< Of those faults.
  std::uint64_t period_cycles = 0;  ///< From one sample to the next, if another block is slower.
};

/// How the lanes share an encoder's `hdc::Walk`.
struct EncoderSchedule {
  EncoderSchedule(const hdc::Walk& walk, std::uint64_t lanes, std::uint64_t elements_a_beat);

  [[nodiscard]] std::uint64_t cycles() const { return groups * (chunks + pieces - 1); }

  std::uint64_t chunks;  ///< The steps in which a group takes in its terms,
  std::uint64_t terms;   ///< so many a step
  std::uint64_t units;   ///< for each of so many places.
  std::uint64_t lead;    ///< The first groups, which complete no sum.
  std::uint64_t groups;
  std::uint64_t pieces;  ///< The steps in which its elements leave, the first with the last chunk.
};

struct EncoderPlan {
  explicit EncoderPlan(const EncoderConfig& config);

  std::uint64_t lanes = 0;
  std::optional<EncoderSchedule> schedule;
  std::uint64_t sample_beats = 0;
  std::uint64_t period_cycles = 0;  ///< From one sample to the next.
  faultsim::Banks item_banks;
  Step sample;  ///< Once it is in the registers.
  Step load;    ///< Storing a record of the tables, which is as long as a sample.
  Part item_memory;
  std::vector<Part> parts;  ///< All the rest.
  std::vector<Path> paths;
};

}  // namespace hdsim::models
