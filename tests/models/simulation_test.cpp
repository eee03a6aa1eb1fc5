#include "tests/models/simulation.hpp"

#include <doctest/doctest.h>
#include <systemc>

namespace hdsim::tests {
namespace {

TEST_CASE("a failed check in a simulation fails its test" * doctest::should_fail()) {
  in_simulation([] { FAIL_CHECK("This failure is meant."); });
}

TEST_CASE("a SystemC warning fails its test" * doctest::should_fail()) {
  in_simulation([] { SC_REPORT_WARNING("hdsim/test", "This warning is meant."); });
}

}  // namespace
}  // namespace hdsim::tests
