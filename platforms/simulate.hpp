#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>

#include "core/matrix.hpp"
#include "core/samples.hpp"
#include "faultsim/fault_config.hpp"
#include "hdc/hypervectors.hpp"
#include "hdc/learner.hpp"
#include "hdc/words.hpp"
#include "platforms/design.hpp"
#include "platforms/results.hpp"

namespace hdsim::platforms {

inline constexpr std::size_t default_window = 1024;

struct RunOptions {
  /// The fewest samples of each phase to simulate before scaling to the whole. Without a
  /// value the run is full: every sample, epoch and trial goes through the sockets.
  std::optional<std::size_t> window = default_window;
  /// If set, the start of each phase is traced to `<trace>-<phase>.vcd` and `.json`.
  std::filesystem::path trace{};
  bool monitored = false;  ///< Checks the base protocol on every socket.
  /// How far a thread may run ahead of the kernel. It changes no result.
  double quantum_s = 1e-4;
  bool rtl = false;  ///< Inference runs on the RTL, which must lack nothing of the design.
};

/// What the job points to must outlive the call.
struct InferenceJob {
  const hdc::Model* model = nullptr;
  const Matrix<Feature>* features = nullptr;   ///< The queries, for a design with an encoder,
  const hdc::Hypervectors* encoded = nullptr;  ///< and for one without.
  /// A full run makes these trials, with the faults that the classifier's seed draws.
  faultsim::FaultConfig faults;
  std::uint64_t first_trial = 0;
  std::uint64_t trials = 1;
};

/// Learning from labelled queries after training.
struct OnlineJob {
  const Samples* queries = nullptr;
  std::size_t refresh = 0;             ///< Queries between refreshes of the quantized model.
  const hdc::EpochLog* log = nullptr;  ///< Of direct learning; only a windowed run needs it.
};

struct TrainingJob {
  const Samples* samples = nullptr;
  /// The log of direct training, whose batches a windowed run replays. A full run ignores it.
  std::span<const hdc::EpochLog> epochs;
  std::optional<OnlineJob> online;
};

// SystemC elaborates once a process, so each of these forks. They can be called any number of
// times, but not while another thread runs.

/// Gives the phase `Infer`. With an arrival rate, queues never settle for sure, so every query is
/// simulated whatever the window.
[[nodiscard]] Simulation simulate_inference(const Design& design, const InferenceJob& job,
                                            const RunOptions& options = {});

/// Gives the phases `Encode` and `Train`, then `Retrain` and `Online` if there are any. The design
/// must have an encoder, a trainer and no `training_shortfall`.
[[nodiscard]] Simulation simulate_training(const Design& design, const TrainingJob& job,
                                           const RunOptions& options = {});

}  // namespace hdsim::platforms
