#include <algorithm>
#include <string>

#include <doctest/doctest.h>

#include "keys/value.hpp"
#include "study/presets/load_preset.hpp"
#include "tests/study/config/loading.hpp"
#include "tests/support/scratch_folder.hpp"

namespace hdsim::tests {

TEST_CASE("a program of its own loads the presets that a study does") {
  const ScratchFolder folder;
  const std::string own =
      folder.write("own.yaml", "preset: kc705\ncurve: 40nm\nbus.width_bits: 64\n");
  for (const std::string& name : {std::string("fdx22"), std::string("kc705"), own}) {
    study::Point point = study::parse_study("dataset.name: har\nplatform.preset: " + name, "s.yaml",
                                            {{}, configs_folder})
                             .point(0);
    const std::string expected = fingerprint(point, study::Stage::Result);
    point.platform = study::load_preset(name);
    CHECK(fingerprint(point, study::Stage::Result) == expected);
    CHECK(point.platform.accelerator.supply.nominal_v == (name == "fdx22" ? 0.8 : 1.0));
  }
  CHECK_THROWS_WITH(std::ignore = study::load_preset("fdx2"), doctest::Contains("fdx22"));
  CHECK_THROWS_WITH(std::ignore = study::load_preset(
                        folder.write("bare.yaml", "technology: fdx22\ncurve: fdx22\n")),
                    doctest::Contains("does not give platform."));
}

TEST_CASE("every number of every shipped preset says where it comes from") {
  for (const std::string& platform : preset_names(configs_folder + "/platforms")) {
    for (const std::string& curve : preset_names(configs_folder + "/technologies/curves")) {
      const study::Study study = isolet(
          "memory: {clustering: 1}\n"
          "sweep: {model.encoder: [sparse, id-level], memory.protection: [secded, bit-mask]}",
          {"platform.preset=" + platform, "platform.curve=" + curve});
      CHECK(study.warnings().empty());
      REQUIRE(study.constants().size() > 20);
      for (const study::Constant& constant : study.constants()) {
        CAPTURE(constant.key);
        CAPTURE(constant.preset);
        const bool is_word = constant.value.find_first_of("0123456789") == std::string::npos;
        CHECK((is_word || constant.provenance.basis != Basis::Unstated));
      }
    }
  }
}

TEST_CASE("the study wins over its platform, which wins over what it amends") {
  const ScratchFolder folder;
  folder.write("slow.yaml", R"(
preset: kc705
clock_mhz: {value: 50, calibrated: against a board, range: [80, 20]}
trainer: {lanes: 3}
error_rate: {crash_v: 0.55})");
  const study::Study study =
      parse("dataset: isolet\nplatform: {trainer.lanes: 5}\nsweep: {platform: [fdx22, slow.yaml]}",
            {}, folder.path() / "study.yaml");
  CHECK(swept_rows(study) == std::vector<std::string>{"fdx22", "slow.yaml"});
  CHECK(study.point(0).voltage_v() == 0.8);
  const study::Point slow = study.point(1);
  CHECK(slow.voltage_v() == 1.0);
  CHECK(slow.platform.accelerator.clock_mhz == 50);
  CHECK(slow.platform.accelerator.trainer.lanes == 5);
  CHECK(slow.platform.curve.crash_v == 0.55);
  CHECK(slow.at_voltage(0.53).fault_config().ber * 890 * 16384 ==
        doctest::Approx(2274).epsilon(0.01));

  const std::vector<study::Constant> constants = study.only(1).constants();
  const auto clock = std::ranges::find(constants, "platform.clock_mhz", &study::Constant::key);
  REQUIRE(clock != constants.end());
  CHECK(clock->unit == "MHz");
  CHECK(clock->provenance.basis == Basis::Calibrated);
  CHECK(clock->provenance.range == std::array<double, 2>{20, 80});
}

TEST_CASE("a preset that is incomplete or circular is refused") {
  const ScratchFolder folder;
  const auto refusal = [&](const char* text) {
    const std::string preset = folder.write("mine.yaml", text).string();
    return refusal_of([&] { return isolet("", {"platform.preset=" + preset}); });
  };
  CHECK(refusal("clock_mhz: 5").find("does not give platform.technology") != std::string::npos);
  CHECK(refusal("technology: fdx22\ncurve: fdx22").find("platform.clock_mhz has no value") !=
        std::string::npos);
  CHECK(refusal("preset: mine.yaml").find("circle") != std::string::npos);
  CHECK(refusal("preset: fdx22\nclok_mhz: 5").find("mine.yaml:2: unknown key") !=
        std::string::npos);
}

TEST_CASE("a user's curve is interpolated in the logarithm") {
  const ScratchFolder folder;
  const auto load = [&](const char* table) {
    return isolet("memory: {voltage: 0.55}",
                  {"platform.curve=" + folder.write("c.csv", table).string()});
  };
  const study::Study study = load("voltage,ber\n0.5,1e-2\n0.6,1e-6\n");
  CHECK(study.point(0).fault_config().ber * 1e4 == doctest::Approx(1));
  CHECK(result_fingerprints(load("BER;Voltage (V)\r\n0,000001;0,6\r\n0,01;0,5\r\n")) ==
        result_fingerprints(study));
  CHECK(result_fingerprints(load("voltage,ber\n0.5,2e-2\n0.6,1e-6\n")) !=
        result_fingerprints(study));
  CHECK(refusal_of([&] { return load("voltage,ber\n0.5,0.1\n600,0\n"); }).find("c.csv:3") !=
        std::string::npos);
  CHECK_THROWS_AS(load("voltage,ber\n0.5,0.1\n"), InputError);
}

TEST_CASE("a curve is read in the units that it states") {
  const ScratchFolder folder;
  const auto load = [&](const std::string& table) {
    return isolet("", {"platform.curve=" + folder.write("c.csv", table).string()})
        .point(0)
        .platform.curve.points;
  };
  for (const char* table :
       {"Voltage (mV),BER [%]\n450,25\n600,0.5\n", "vdd_mv,ber_ppm\n450,250000\n600,5000\n",
        "voltage_v,BER %\n0.45,25%\n0.6,0.5\n", "V,BER (errors/bit)\n0.45,0.25\n0.6,0.005\n",
        "voltage,ber\n-,-\n0.45,0.25\n0.6,0.005\n", "voltage,ber\nV,-\n0.45,0.25\n0.6,0.005\n",
        "Chip 3,lot A\nV,BER\n0.45,0.25\n0.6,0.005\n", "voltage;ber\n[mV];[%]\n450;25\n600;0,5\n",
        "voltage,ber\nmV,ppm\n450,250000\n600,5000\n"}) {
    CAPTURE(table);
    CHECK(load(table) == std::vector<faultsim::CurvePoint>{{0.45, 0.25}, {0.6, 0.005}});
  }
  CHECK(refusal_of([&] {
          return load("voltage,BER (1e-6)\n0.45,0.25\n0.6,0.005\n");
        }).find("unknown unit") != std::string::npos);
}

TEST_CASE("a resolved study keeps its copy of a changed preset, until --set names the file") {
  const ScratchFolder folder;
  const std::string preset = folder.write("mine.yaml", "preset: fdx22\nclock_mhz: 100");
  const std::string resolved = isolet("platform.preset: " + preset).resolved_yaml();
  folder.write("mine.yaml", "preset: fdx22\nclock_mhz: 50");
  const study::Study kept = parse(resolved);
  CHECK(kept.point(0).platform.accelerator.clock_mhz == 100);
  CHECK(kept.warnings().at(0).find("the file has changed") != std::string::npos);
  const study::Study read = parse(resolved, {"platform.preset=" + preset});
  CHECK(read.point(0).platform.accelerator.clock_mhz == 50);
  CHECK(read.warnings().empty());
}

TEST_CASE("a fault map counts its bits from either end, within the preset's banks") {
  const ScratchFolder folder;
  const auto load = [&](const char* table) {
    return isolet("platform: kc705\nmemory: {faults: map, voltage: 0.59}",
                  {"memory.map.file=" + folder.write("map.csv", table).string()});
  };
  const study::Study study = load("vccbram,bram,row,bit_from_msb\n0.59,576,238,3\n");
  const auto faults = study.point(0).fault_config().map.faults;
  REQUIRE(faults->size() == 1);
  CHECK(faults->front().bank == 576);
  CHECK(faults->front().bit == 12);
  CHECK(result_fingerprints(load("voltage,bank,row,bit\n0.59,576,238,12\n")) ==
        result_fingerprints(study));
  CHECK(result_fingerprints(load("voltage,bank,row,bit\n0.59,576,238,11\n")) !=
        result_fingerprints(study));
  CHECK(parse(study.resolved_yaml())
            .warnings()
            .at(0)
            .ends_with("has changed since the study was resolved"));
  CHECK(refusal_of([&] {
          return load("voltage,bank,row,bit\n0.59,1,1024,0\n");
        }).find("map.csv:2: row must") != std::string::npos);
}

TEST_CASE("a resolved study has the same points, even once its files are gone") {
  std::string resolved;
  std::vector<std::string> rows;
  std::vector<std::string> fingerprints;
  {
    const ScratchFolder folder;
    for (const char* name : {"a.csv", "b.csv"}) {
      folder.write(name, "1,2\n");
    }
    folder.write("mine.yaml", "preset: kc705\ncurve: curve.csv\nclock_mhz: 173");
    folder.write("curve.csv", "0.5,1e-2\n0.6,1e-6\n");
    folder.write("map.csv", "voltage,bank,row,bit\n0.59,0,0,0\n0.52,0,0,1\n");
    const study::Study study = parse(R"(
name: "</script>: =1+1"
dataset: {label: "null", ignore: ["a, b", 3]}
memory: {faults: [map, transient], map: {file: map.csv}}
platform: {preset: mine.yaml}
trials: auto
sweep:
  dataset.train: [a.csv, b.csv]
  memory.voltage: {from: 600mV, to: 0.55, step: 0.05}
  cases: [{model.encoder: [dense, sparse], model.density: 0.1}, {memory.bit_positions: [[7, 0]]}])",
                                     {}, folder.path() / "first.yaml");
    resolved = study.resolved_yaml({"abc"});
    rows = swept_rows(study);
    fingerprints = result_fingerprints(study);
    const study::Study again = parse(resolved, {}, "elsewhere/study.yaml");
    CHECK(again.resolved_yaml({"abc"}) == resolved);
    CHECK(again.warnings().empty());

    const study::Study best = parse(study.only(4, {"memory.voltage=0.52"}).resolved_yaml());
    CHECK(best.swept_keys().empty());
    CHECK(best.warnings().empty());
    CHECK(result_fingerprints(best).at(0) ==
          fingerprint(study.point(4).at_voltage(0.52), study::Stage::Result));
  }
  const study::Study stored = study::parse_study(resolved, "store", {{}, configs_folder, false});
  CHECK(stored.name() == "</script>: =1+1");
  CHECK(stored.record().data_sha256 == std::vector<std::string>{"abc"});
  CHECK(rows.at(2) == "a.csv,0.6,locality,,0+7");
  CHECK(swept_rows(stored) == rows);
  CHECK(result_fingerprints(stored) == fingerprints);
}

}  // namespace hdsim::tests
