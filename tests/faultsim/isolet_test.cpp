#include <doctest/doctest.h>

#include "datasets/dataset.hpp"
#include "faultsim/error_curve.hpp"
#include "faultsim/protection.hpp"
#include "faultsim/safe_voltage.hpp"
#include "faultsim/trial_runner.hpp"
#include "hdc/encoder.hpp"
#include "hdc/searcher.hpp"
#include "hdc/training.hpp"
#include "tests/faultsim/fixtures.hpp"
#include "tests/support/data_folder.hpp"

namespace hdsim::faultsim::test {
namespace {

double fdx22_ber(double voltage_v) {
  ErrorCurve curve;
  curve.scale = 2e8;
  curve.slope_per_v = 61.69;
  return curve.ber(voltage_v);
}

Estimate loss_at_voltage(const Baseline& baseline, const ProtectionConfig& protection,
                         double voltage_v) {
  TrialRunner runner(baseline, faults_at(fdx22_ber(voltage_v)), {&protection, 1}, 1);
  const std::vector<TrialOutcome> trials{runner.run(0)[0].outcome, runner.run(1)[0].outcome};
  return paired_loss(trials, runner.sampling(0));
}

/// Steps down from 0.62 V until one point of accuracy is lost.
long safe_millivolts(const Baseline& baseline, Protection scheme) {
  std::vector<LossAtVoltage> sweep;
  for (int millivolts = 620; sweep.empty() || sweep.back().loss.value <= 0.01; millivolts -= 10) {
    const double voltage_v = millivolts / 1000.0;
    sweep.push_back({voltage_v, loss_at_voltage(baseline, {.scheme = scheme}, voltage_v)});
  }
  const long found = std::lround(lowest_safe_voltage(sweep, 0.01).value_v.value() * 1000);
  MESSAGE(baseline.model.bits, " bits, ", std::string(name_of(scheme)), ": ", found, " mV");
  return found;
}

// The expected figures come from an independent NumPy model of the same decisions.
TEST_CASE("ISOLET's lowest safe voltages" * doctest::test_suite("data") *
          doctest::skip(!tests::has_data_folder())) {
  datasets::DatasetConfig source;
  source.files.train = tests::data_folder() / "isolet/isolet1+2+3+4.data.Z";
  source.files.test = tests::data_folder() / "isolet/isolet5.data.Z";
  const datasets::Dataset data = datasets::load(source, 1);
  hdc::EncoderConfig encoding;
  encoding.kind = hdc::EncoderKind::IdLevel;
  encoding.dimensions = 10'000;
  const hdc::Encoder encoder(encoding, data.train.features.columns(), 1);
  const hdc::Hypervectors samples = encoder.encode(data.train.features);
  const hdc::Hypervectors queries = encoder.encode(data.test.features);
  const auto trained = [&](unsigned bits) {
    return hdc::train(samples, data.train.labels, data.class_names.size(), {.bits = bits}, {}, 1)
        .quantized;
  };

  const hdc::Model wide_model = trained(32);
  const Baseline wide(wide_model, queries, data.test.labels);
  const double clean = hdc::accuracy(wide.predictions, data.test.labels);
  const double at_half_volt = clean - loss_at_voltage(wide, {}, 0.5).value;
  MESSAGE("accuracy ", clean, " clean, ", at_half_volt, " at 0.50 V");
  CHECK(std::abs(clean - 0.929) <= 0.015);
  CHECK(std::abs(at_half_volt - 0.303) <= 0.04);
  CHECK(clean - loss_at_voltage(wide, {.norms = Norms::Stored}, 0.52).value < 0.1);
  CHECK(std::abs(safe_millivolts(wide, Protection::None) - 580) <= 20);
  CHECK(std::abs(safe_millivolts(wide, Protection::WordMask) - 420) <= 20);
  CHECK(std::abs(safe_millivolts(wide, Protection::BitMask) - 370) <= 20);

  const hdc::Model narrow_model = trained(16);
  const Baseline narrow(narrow_model, queries, data.test.labels);
  CHECK(std::abs(safe_millivolts(narrow, Protection::None) - 470) <= 20);
}

}  // namespace
}  // namespace hdsim::faultsim::test
