#pragma once

#include "platforms/simulate.hpp"
#include "study/simulate/input.hpp"

namespace hdsim::study {

/// A trained model, with all that its points need.
struct PreparedModel {
  ModelRecord record;
  std::shared_ptr<const hdc::TrainedModel> trained;
  std::shared_ptr<const Input> input;
  std::shared_ptr<const hdc::Hypervectors> queries;       ///< Encoded and pruned.
  std::shared_ptr<const hdc::Hypervectors> validation{};  ///< Likewise; null without such rows.
  std::optional<hdc::Encoder> encoder{};  ///< Pruned; none if the queries came encoded.

  /// The hardware of one of its points, with the very encoder that made the queries.
  [[nodiscard]] platforms::Design design(const Point& point) const;
};

/// One fault-free pass over the model's queries.
[[nodiscard]] platforms::InferenceJob inference_job(const PreparedModel& model);

/// Simulates inference alone.
[[nodiscard]] PlatformRecord run_inference(const Point& point, const PreparedModel& model,
                                           const platforms::RunOptions& options = {});

/// Simulates every phase of a feasible point. A full run that does not learn the very words that
/// direct training did is an error.
[[nodiscard]] PlatformRecord run_platform(const Point& point, const PreparedModel& model,
                                          const platforms::RunOptions& options);

}  // namespace hdsim::study
