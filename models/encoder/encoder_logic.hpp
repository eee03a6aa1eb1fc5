#pragma once

#include <vector>

#include "models/encoder/encoder_plan.hpp"

namespace hdsim::models {

/// Adds what rtl/encoder.sv is made of, and does for a sample. Gives its paths.
[[nodiscard]] std::vector<Path> add_encoder_logic(PlanBuilder& plan, const EncoderConfig& config,
                                                  const EncoderSchedule& schedule);

}  // namespace hdsim::models
