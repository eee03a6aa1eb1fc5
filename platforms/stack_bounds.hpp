#pragma once

namespace hdsim::platforms {

/// Once one of its threads has ended, SystemC leaves AddressSanitizer with wrong bounds for the
/// main stack, and the next exception sets off a false report. This tells it the right ones. In any
/// other build it does nothing.
void restore_stack_bounds();

}  // namespace hdsim::platforms
