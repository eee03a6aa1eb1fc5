#pragma once

#include "models/accelerator/config.hpp"

namespace hdsim::models {

/// Returns `hardware`. Throws `std::invalid_argument`, naming the field, if no accelerator can be
/// built from the two. The settings of a stage that the classifier does not need may be left at 0.
const HardwareConfig& validated(const HardwareConfig& hardware, const ClassifierConfig& classifier);

}  // namespace hdsim::models
