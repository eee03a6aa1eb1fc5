#pragma once

#include <functional>

namespace hdsim::tests {

/// Runs `body` in a child process, since a process can elaborate only one SystemC design. `body`
/// builds the design, calls `sc_start` and checks the outcome with doctest's macros. The test fails
/// if one of them does, on any SystemC warning or error, and if the child crashes or hangs.
void in_simulation(const std::function<void()>& body);

}  // namespace hdsim::tests
