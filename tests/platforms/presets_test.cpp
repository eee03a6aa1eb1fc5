#include <array>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include "platforms/pricing.hpp"
#include "study/config/study.hpp"
#include "tests/platforms/bench.hpp"

namespace hdsim::tests {
namespace {

using faultsim::Protection;
using hdc::EncoderKind;

platforms::PlatformConfig preset(const std::string& name) {
  const std::string text =
      "dataset: {synthetic: {features: 8, classes: 2, samples: 20}}\n"
      "platform: {preset: " +
      name + "}\n";
  study::LoadOptions options;
  options.configs = HDSIM_SOURCE_DIR "/configs";
  return study::parse_study(text, "study.yaml", options).point(0).platform;
}

platforms::Design for_isolet(const std::string& platform, const hdc::EncoderConfig& config,
                             unsigned bits) {
  platforms::Design design;
  design.platform = preset(platform);
  design.classifier.classes = 26;
  design.classifier.encoder.emplace(config, 617, 1);
  design.classifier.dimensions = config.dimensions;
  design.classifier.query_bits = design.classifier.encoder->bits();
  design.classifier.quantizer.bits = bits;
  design.classifier.training.emplace();
  return design;
}

hdc::EncoderConfig id_level(std::size_t dimensions, std::size_t levels) {
  hdc::EncoderConfig config;
  config.kind = EncoderKind::IdLevel;
  config.dimensions = dimensions;
  config.levels = levels;
  return config;
}

std::string shortfalls_of(const platforms::Design& design) {
  std::string all;
  for (const std::string& shortfall : footprint(design).shortfalls) {
    all += shortfall;
  }
  return all;
}

TEST_CASE("the logic of fdx22 is that of sg13g2, scaled as its file says") {
  const energy::Technology scaled = preset("fdx22").technology;
  const energy::Technology measured = preset("fdx22, technology: sg13g2").technology;
  const auto to_three_digits = [](double factor) {
    return doctest::Approx(factor).epsilon(0.005).scale(0);
  };
  for (const Action& action :
       {actions::add(1), actions::compare(1), actions::multiply(1, 1), actions::gate(1),
        actions::mask(1), actions::negate(1), actions::popcount(1), actions::select(1, 2),
        actions::latch(1), actions::add(1).after(3), actions::latch(1).switching(0)}) {
    const std::array parts{Part{action}};
    CHECK(price_j(scaled, {0.8, 0.8}, action) / price_j(measured, {1.2, 1.2}, action) ==
          to_three_digits(0.0388));
    CHECK(estimate_resources(scaled, parts).logic_mm2 /
              estimate_resources(measured, parts).logic_mm2 ==
          to_three_digits(0.0395));
  }
  for (const Path& path :
       {Path{}, Path{9, 0, 0, 0}, Path{0, 9, 0, 0}, Path{0, 0, 9, 0}, Path{0, 0, 0, 9}}) {
    CHECK(critical_path_s(scaled, 0.8, {&path, 1}) / critical_path_s(measured, 1.2, {&path, 1}) ==
          to_three_digits(0.295));
  }
}

TEST_CASE("both papers' designs fit both presets") {
  for (const std::string platform : {"fdx22", "kc705"}) {
    INFO(platform);
    for (const std::size_t levels : {32U, 100U}) {
      CHECK(shortfalls_of(for_isolet(platform, id_level(10000, levels), 32)) == "");
    }
    for (unsigned bits = 1; bits <= 32; ++bits) {
      INFO(bits);
      CHECK(shortfalls_of(for_isolet(platform, {}, bits)) == "");
    }
  }
}

TEST_CASE("a design too large for the FPGA names what runs out") {
  CHECK(shortfalls_of(for_isolet("kc705", id_level(20000, 32), 32)).find("BRAM36") !=
        std::string::npos);
  platforms::Design wide = for_isolet("kc705", id_level(4000, 32), 32);
  wide.platform.accelerator.search.lanes = 500;
  CHECK(shortfalls_of(wide).find("DSP") != std::string::npos);
}

TEST_CASE("the memory's saving follows the square of its voltage, less what protection costs") {
  Bench bench(small_model(8));
  bench.design.platform = preset("fdx22");
  const auto memory_j = [&] { return price(bench.design, bench.infer().phases[0]).memory_j; };
  const double nominal_j = memory_j();
  const auto saving_with = [&](const faultsim::ProtectionConfig& protection) {
    bench.design.classifier.protection = protection;
    CHECK(1 - memory_j() / nominal_j == doctest::Approx(memory_saving(bench.design)));
    return memory_saving(bench.design);
  };
  bench.design.memory_voltage_v = 0.4;
  CHECK(saving_with({}) == doctest::Approx(1 - 0.25));
  CHECK(saving_with({.scheme = Protection::BitMask}) == doctest::Approx(1 - 0.25 * 1.128));
  CHECK(saving_with({.safe_bits = 2}) == doctest::Approx(1 - 0.25 * 6 / 8 - 2.0 / 8));
  CHECK(saving_with({.scheme = Protection::Secded}) < 1 - 0.25 * 1.5);
}

TEST_CASE("idle time costs static energy, and a stream has no DDR to pay for") {
  Bench bench(small_model(8));
  bench.design.platform = preset("kc705");
  bench.design.platform.input = platforms::Input::Stream;
  bench.design.workload.rate_hz = 10;
  const platforms::PhaseEnergy energy = price(bench.design, bench.infer().phases[0]);
  CHECK(energy.static_j == doctest::Approx(3 * bench.design.platform.technology.fpga.static_w));
  CHECK(energy.on_chip_j == doctest::Approx(energy.total_j()));
}

void check_window(const platforms::Design& design, const platforms::Simulation& windowed,
                  const platforms::Simulation& full) {
  const auto near = doctest::Approx(1).epsilon(0.01).scale(0);
  REQUIRE(windowed.phases.size() == full.phases.size());
  for (std::size_t index = 0; index < full.phases.size(); ++index) {
    const platforms::PhaseResult& scaled = windowed.phases[index];
    const platforms::PhaseResult& whole = full.phases[index];
    INFO(name_of(whole.phase));
    CHECK(scaled.window > 0);
    CHECK(whole.window == 0);
    CHECK(scaled.samples == whole.samples);
    CHECK(scaled.ddr_bytes == whole.ddr_bytes);
    CHECK(scaled.time_s / whole.time_s == near);
    CHECK(price(design, scaled).dynamic_j / price(design, whole).dynamic_j == near);
    CHECK(price(design, scaled).on_chip_j / price(design, whole).on_chip_j == near);
    if (whole.latency) {
      CHECK(scaled.latency->unloaded_s == whole.latency->unloaded_s);
      CHECK(scaled.latency->mean_s / whole.latency->mean_s == near);
    }
  }
}

TEST_CASE("a window is within 1% of a full run" * doctest::test_suite("slow")) {
  struct Case {
    std::string platform;
    EncoderKind kind;
    unsigned bits;
    std::size_t batch;
    std::size_t classes;
    platforms::Input input = platforms::Input::Ddr;
  };
  const std::vector<Case> cases{{"fdx22", EncoderKind::Locality, 1, 64, 2},
                                {"fdx22", EncoderKind::Locality, 8, 100, 26},
                                {"fdx22", EncoderKind::Banded, 2, 64, 10, platforms::Input::Stream},
                                {"kc705", EncoderKind::Locality, 1, 64, 26},
                                {"kc705", EncoderKind::Locality, 5, 5, 6},
                                {"kc705", EncoderKind::IdLevel, 32, 64, 6}};
  platforms::RunOptions whole;
  whole.window.reset();
  for (const Case& setting : cases) {
    INFO(setting.platform, " at ", setting.bits, " bits with ", setting.classes, " classes");
    hdc::ModelConfig model = small_model(setting.bits, setting.kind);
    model.encoder.dimensions = 2000;
    model.training = {.epochs = 8, .batch = setting.batch};
    Bench bench(model, {100, setting.classes, 4001, 4001});
    bench.design.platform = preset(setting.platform);
    bench.design.platform.input = setting.input;
    check_window(bench.design, bench.learn({}), bench.learn(whole));
    check_window(bench.design, bench.infer({}), bench.infer(whole));
  }
}

}  // namespace
}  // namespace hdsim::tests
