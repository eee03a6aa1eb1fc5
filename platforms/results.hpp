#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/action.hpp"
#include "core/named.hpp"
#include "core/samples.hpp"
#include "faultsim/outcome.hpp"
#include "hdc/words.hpp"

namespace hdsim::platforms {

enum class Phase {
  Encode,   ///< The encoder alone, on the training samples.
  Train,    ///< Encoding, bundling and storing the samples, then the first quantization.
  Retrain,  ///< Every epoch, then storing the best model.
  Infer,    ///< One pass over the queries.
  Online,   ///< One pass over the queries, learning from each.
};

constexpr auto names(Phase) {
  return in_order<Phase>("encode", "train", "retrain", "infer", "online");
}

/// From a query's arrival to its prediction. Without an arrival rate, a query arrives when the
/// accelerator begins to fetch it, and so waits in full FIFOs.
struct Latency {
  double unloaded_s = 0;  ///< Of the first query, which finds the pipeline empty.
  double mean_s = 0;
  double median_s = 0;
  double p99_s = 0;

  bool operator==(const Latency&) const = default;
};

/// The totals of one scrub.
struct Scrub {
  double time_s = 0;
  std::vector<ModuleActivity> modules;

  bool operator==(const Scrub&) const = default;
};

/// How the chip slept between the queries of a phase.
struct Rest {
  double asleep_s = 0;
  double wakes = 0;

  bool operator==(const Rest&) const = default;
};

/// The totals of one phase.
struct PhaseResult {
  Phase phase = Phase::Infer;
  std::uint64_t samples = 0;  ///< In retraining, over all epochs.
  /// The samples of the window that the totals were scaled from; 0 if all were simulated.
  std::uint64_t window = 0;
  double time_s = 0;
  std::uint64_t cycles = 0;  ///< Of the accelerator's clock.
  std::uint64_t ddr_bytes = 0;
  std::string bottleneck;  ///< The module that limits the phase.
  std::vector<ModuleActivity> modules;
  std::optional<Latency> latency;  ///< Of the phases that predict.
  /// What interrupts the phase once in each `Design::scrub_s`. The totals above leave it out.
  std::optional<Scrub> scrub{};
  Rest rest{};  ///< Were there no scrubs.

  bool operator==(const PhaseResult&) const = default;
};

/// One pass over the queries through the faulty memory.
struct Trial {
  std::vector<Label> predictions;
  faultsim::FlipCounts flips;
  std::vector<bool> alarms{};  ///< By query; only in inference.

  bool operator==(const Trial&) const = default;
};

/// What a simulation found. Its phases depend neither on the faults drawn nor on any price.
struct Simulation {
  std::vector<PhaseResult> phases;
  /// These come from full runs only.
  std::optional<hdc::Model> model;  ///< As trained through the sockets.
  std::vector<Trial> trials;        ///< Of inference; of training, the one online pass.

  bool operator==(const Simulation&) const = default;
};

}  // namespace hdsim::platforms
