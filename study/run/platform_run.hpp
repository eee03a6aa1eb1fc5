#pragma once

#include "platforms/simulate.hpp"
#include "study/config/point.hpp"
#include "study/run/workbench.hpp"
#include "study/store/records.hpp"

namespace hdsim::study {

[[nodiscard]] platforms::RunOptions run_options(Engine engine);

/// One fault-free pass over the model's queries.
[[nodiscard]] platforms::InferenceJob inference_job(const PreparedModel& model);

/// Simulates every phase of a feasible point. A full run that does not learn the very words that
/// direct training did is an error.
[[nodiscard]] PlatformRecord run_platform(const Point& point, const PreparedModel& model,
                                          const platforms::RunOptions& options);

}  // namespace hdsim::study
