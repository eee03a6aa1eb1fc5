#pragma once

#include "platforms/design.hpp"

namespace hdsim::study {

/// Migrates a record of store format 1, which kept no inventory: the hardware that release 0.1
/// built, from the actions that it counted in `inference`.
[[nodiscard]] platforms::Inventory first_inventory(const platforms::Design& design,
                                                   const platforms::PhaseResult& inference);

}  // namespace hdsim::study
