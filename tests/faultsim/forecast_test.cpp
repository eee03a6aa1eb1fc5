#include "faultsim/forecast.hpp"

#include <doctest/doctest.h>

#include "faultsim/trial_runner.hpp"
#include "tests/faultsim/fixtures.hpp"

namespace hdsim::faultsim::test {
namespace {

TEST_CASE("the forecast is near the loss that trials measure" * doctest::test_suite("slow")) {
  for (const unsigned bits : {1U, 3U, 8U}) {
    Workload workload(6, 600, bits, bits == 8 ? 9 : 1, 500);
    workload.labels = workload.baseline().predictions;
    const Baseline baseline = workload.baseline();
    for (const Scheme& scheme : names(Protection{})) {
      INFO(bits, " bits, ", scheme.name);
      const ProtectionConfig protection{.scheme = scheme.value};
      const Forecast forecast(baseline, protection);
      CHECK(forecast.loss(0) == 0);
      for (const double rate : {0.004, 0.03}) {
        TrialRunner runner(baseline, faults_at(rate), {&protection, 1}, 1);
        TrialOutcome total;
        for (std::uint64_t trial = 0; trial < 8; ++trial) {
          total += runner.run(trial).front().outcome;
        }
        CHECK(std::abs(forecast.loss(rate) - total.loss()) < 0.2 * total.loss() + 0.015);
      }
    }
  }
}

}  // namespace
}  // namespace hdsim::faultsim::test
