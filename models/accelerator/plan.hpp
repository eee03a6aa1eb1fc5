#pragma once

#include <cstdint>
#include <vector>

#include "core/action.hpp"
#include "faultsim/layout.hpp"
#include "models/accelerator/config.hpp"

/// A plan sizes one module for a classifier: its lanes, what each of its steps takes, and the parts
/// that it is built from. Plans need no SystemC, so a design can be sized without simulating it.
namespace hdsim::models {

/// One step of a module, were it never to stall.
struct Step {
  std::uint64_t cycles = 0;
  std::vector<ActionCount> actions;
};

struct MemoryPlan {
  faultsim::Layout layout;
  std::uint64_t accesses = 0;     ///< Bank rows a class.
  std::uint64_t port_cycles = 0;  ///< To move a class through all ports.
  std::uint64_t words_a_cycle = 0;
  std::uint64_t latency_cycles = 0;
  Action read{};  ///< One row of one bank, on the scaled supply.
  Action write{};
  std::vector<Part> parts{};
};

struct GuardPlan {
  std::uint64_t latency_cycles = 0;
  std::vector<ActionCount> read;  ///< Of one class.
  std::vector<ActionCount> write;
  std::vector<Part> parts;
};

struct EncoderPlan {
  std::uint64_t lanes = 0;
  Step sample;
  std::vector<Part> parts;
};

struct SearchPlan {
  std::uint64_t lanes = 0;
  Step query;  ///< Taking a query from the FIFO, which overlaps the scoring.
  Step score;  ///< One class.
  std::uint64_t pipeline_cycles = 0;
  std::vector<Part> parts;
};

struct TrainerPlan {
  Step sample;    ///< Taking any sample, and draining the pipeline after it.
  Step update;    ///< Adding a sample to one class, or subtracting it.
  Step measure;   ///< One class's part in choosing the divisor.
  Step quantize;  ///< One class.
  std::vector<Part> parts;
};

[[nodiscard]] MemoryPlan plan_memory(const HardwareConfig& hardware,
                                     const ClassifierConfig& classifier);
[[nodiscard]] GuardPlan plan_guard(const HardwareConfig& hardware,
                                   const ClassifierConfig& classifier);
[[nodiscard]] EncoderPlan plan_encoder(const HardwareConfig& hardware, const hdc::Encoder& encoder);
[[nodiscard]] SearchPlan plan_search(const HardwareConfig& hardware,
                                     const ClassifierConfig& classifier);
[[nodiscard]] TrainerPlan plan_trainer(const HardwareConfig& hardware,
                                       const ClassifierConfig& classifier);

/// All the hardware of an accelerator.
[[nodiscard]] std::vector<Part> parts_of(const HardwareConfig& hardware,
                                         const ClassifierConfig& classifier);

}  // namespace hdsim::models
