#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/samples.hpp"
#include "hdc/training.hpp"
#include "platforms/simulate.hpp"

namespace hdsim::tests {

/// Every sample goes through the sockets, and every socket is watched.
inline const platforms::RunOptions full_run{.window = std::nullopt, .trace = {}, .monitored = true};

struct Shape {
  std::size_t features = 40;
  std::size_t classes = 5;
  std::size_t samples = 150;
  std::size_t queries = 30;
};

/// A model of 250 dimensions with words of `bits` bits, briefly retrained.
[[nodiscard]] hdc::ModelConfig small_model(unsigned bits,
                                           hdc::EncoderKind kind = hdc::EncoderKind::Locality);

/// Overlapping classes, a model trained on them directly, and a design for it on `small_hardware`.
struct Bench {
  explicit Bench(const hdc::ModelConfig& model, const Shape& shape = {});

  [[nodiscard]] platforms::InferenceJob inference_job() const;
  [[nodiscard]] platforms::Simulation infer(const platforms::RunOptions& options = full_run) const;
  [[nodiscard]] platforms::Simulation learn(const platforms::RunOptions& options = full_run) const;
  [[nodiscard]] models::HardwareConfig& hardware() { return design.platform.accelerator; }

  Samples train;
  Samples test;
  platforms::Design design;
  hdc::Hypervectors queries;
  hdc::TrainedModel trained;
};

[[nodiscard]] const ModuleActivity& activity(const platforms::PhaseResult& phase,
                                             std::string_view module);
/// How often a module did an action; 0 if it has none of that name.
[[nodiscard]] std::uint64_t count_of(const platforms::PhaseResult& phase, std::string_view module,
                                     std::string_view action);
/// Picoseconds as cycles of `small_hardware`.
[[nodiscard]] std::uint64_t cycles_in(std::uint64_t picoseconds);

}  // namespace hdsim::tests
