// A study gives the same point however it is typed, or a message that names the cause.
#include <string>
#include <utility>

#include <doctest/doctest.h>

#include "keys/document.hpp"
#include "tests/study/config/loading.hpp"

namespace hdsim::tests {

TEST_CASE("a study of only a data set takes the documented defaults") {
  const study::Study study = parse("dataset: isolet");
  REQUIRE(study.size() == 1);
  const study::Point point = study.point(0);
  CHECK(study.name() == "study");
  CHECK(study.warnings().empty());
  CHECK(point.dataset.name == "isolet");
  CHECK(point.model.encoder.dimensions == 4000);
  CHECK(point.model.quantizer.bits == 8);
  CHECK(point.trials.count == 10);
  CHECK(point.voltage_v() == 0.8);
  CHECK(point.at_voltage(0.42).fault_config().ber * 1e3 == doctest::Approx(1.1).epsilon(0.02));
}

TEST_CASE("numbers and names are read as people type them") {
  for (const char* volts :
       {"0.45", ".45", "450mV", "450 mv", "0.45 V", "'0.45'", "4.5e-1", "+0.450"}) {
    CAPTURE(volts);
    CHECK(isolet(std::string("memory:\n  voltage: ") + volts).point(0).voltage_v() == 0.45);
  }
  for (const char* count : {"10000", "10_000", "1e4", "10000.0", "\"10000\""}) {
    CAPTURE(count);
    CHECK(isolet(std::string("model.dimensions: ") + count).point(0).model.encoder.dimensions ==
          10000);
  }
  const study::Point point = isolet(R"(
seed: 18446744073709551615
Model: {Encoder: ID_Level, binarize: Yes, bits: 1 bit, prune: {fraction: 80%}}
memory: {protection: Bit_Mask, faults: permanent, ber: 1E-5}
platform: {preset: KC705, clock-mhz: 0.173 GHz}
workload: {rate_hz: 2 kHz}
goal: {max_latency_s: 70us})")
                                 .point(0);
  CHECK(point.seed == 18446744073709551615U);
  CHECK(point.model.encoder.kind == hdc::EncoderKind::IdLevel);
  CHECK(point.model.encoder.binarize);
  CHECK(point.model.quantizer.bits == 1);
  CHECK(point.model.prune.fraction == 0.8);
  CHECK(point.memory.protection.scheme == faultsim::Protection::BitMask);
  CHECK(point.memory.faults.kinds == std::vector{faultsim::FaultKind::Permanent});
  CHECK(point.fault_config().ber == 1e-5);
  CHECK(point.presets.platform == "kc705");
  CHECK(point.platform.accelerator.clock_mhz == 173);
  CHECK(point.workload.rate_hz == 2000);
  CHECK(point.goal.max_latency_s == 70e-6);
}

TEST_CASE("a file's encoding and layout do not change the study") {
  const std::string clean = "dataset:\n  name: isolet\nmodel:\n  bits: 4\n";
  std::string utf16 = "\xFF\xFE";
  for (const char letter : clean) {
    utf16 += {letter, '\0'};
  }
  for (const std::string& text :
       {"\xEF\xBB\xBF" + clean, utf16, "---\n" + clean + "...\n", clean + "---\n",
        clean + "memory:\n", "name:\n" + clean,
        std::string("dataset: isolet\rmodel:\r\u00a0\u00a0bits:\u00a04\r"),
        std::string("dataset:\r\n  name: isolet\r\n\r\nmodel:\r\n    bits: 4  # wide\r\n"),
        std::string("{\n\t\"dataset\": {\"name\": \"isolet\"},\n\t\"model\": {\"bits\": 4}\n}")}) {
    CAPTURE(text);
    CHECK(result_fingerprints(parse(text)) == result_fingerprints(parse(clean)));
  }
}

TEST_CASE("anchors and merge keys are expanded, and a map's own keys win") {
  const study::Study study = isolet(R"(
x-small: &small {model.dimensions: 500, model.bits: 2}
sweep:
  cases:
    - *small
    - {<<: *small, model.bits: 4})");
  CHECK(swept_rows(study) == std::vector<std::string>{"500,2", "500,4"});
}

TEST_CASE("bad input names the file, the line and the cause") {
  const std::pair<const char*, const char*> cases[] = {
      {"model:\n  bitz: 4", "study.yaml:3: unknown key 'model.bitz'; did you mean 'model.bits'?"},
      {"modle: {bits: 4}", "study.yaml:2: unknown key 'modle'; did you mean 'model'?"},
      {"model: {voltage: 0.5}", "did you mean 'memory.voltage'?"},
      {"platform: {clock: 100}", "did you mean 'platform.clock_mhz'?"},
      {"swep: {}", "did you mean 'sweep'?"},
      {"model:\n  bits: 4\n  bits: 5", "study.yaml:4: repeated key 'bits', first given on line 3"},
      {"model: {bits: 4}\nmodel.bits: 5", "study.yaml:3: repeated key 'model.bits'"},
      {"model: {bits: 0}", "study.yaml:2: model.bits must be a whole number from 1 to 32"},
      {"model: {bits: 33}", "not '33'"},
      {"model: {bits: 2.5}", "not '2.5'"},
      {"model: {dimensions: 4.000}", "not '4.000'"},
      {"model: {bits: [1, 2]}", "put it under sweep"},
      {"model:\n  bits:", "study.yaml:3: model.bits has no value"},
      {"memory: {voltage: -0.5}", "memory.voltage must be a number above 0"},
      {"memory: {voltage: 450}", "not '450'"},
      {"memory: {voltage: 450 mA}", "not '450 mA'"},
      {"memory: {voltage: .nan}", "not '.nan'"},
      {"memory: {voltage: nominl}", "did you mean 'nominal'?"},
      {"memory: {protection: bitmsk}", "did you mean 'bit-mask'?"},
      {"platform: {preset: kc750}",
       "study.yaml:2: platform.preset: unknown value 'kc750'; did you"},
      {"sweep: {dataset.name: [har, mnits]}", "did you mean 'mnist'?"},
      {"model:\n\tbits: 4", "study.yaml:3: this line is indented with a tab"},
      {"model:\n  bits:4", "a space after each colon"},
      {"model:\n  bits:4\n  epochs: 2", "study.yaml:3: YAML needs a space after the colon"},
      {"memory:\n  voltage: 0,45", "decimal comma"},
      {"memory: {voltage: 0,45}", "decimal comma"},
      {"sweep: {memory.voltage: [0,45, 0,5]}", "decimal comma"},
      {"sweep: {model.margin: [0,1, 0,2]}", "decimal comma"},
      {"sweep: {model.dimensions: [1,000]}", "comma in a number"},
      {"sweep: {memory.voltage: {from: 0,6, to: 0,4, step: 0,1}}", "decimal comma"},
      {"---\n,", "study.yaml:3: not valid YAML: there is a comma"},
      {"```", "study.yaml:2: this line is a Markdown fence"},
      {"---\nseed: 2", "a second YAML document"},
      {"dataset.train: a.csv", "two sources of data"},
      {"model: {import: absent.npz}", "study.yaml:2: model.import: there is no file"},
      {"memory: {voltage: vmin, ber: 1e-3}", "cannot be vmin"},
      {"memory: {faults: map}", "needs memory.map.file"},
      {"sweep: {model.bits: [8, 2]}\nmemory: {safe_bits: 4}",
       "study.yaml:3: memory.safe_bits is 4"},
      {"sweep: {goal.minimize: [area]}", "cannot be swept"},
      {"recorded: {format: 3}\nnew_key: 1", "has format 3"},
  };
  for (const auto& each : cases) {
    const std::string message = refusal_of([&] { return isolet(each.first); });
    CAPTURE(each.first);
    CAPTURE(message);
    CHECK(message.find(each.second) != std::string::npos);
  }
  CHECK(refusal_of([] { return parse("seed: 3"); }).find("needs one of dataset.name") !=
        std::string::npos);
  CHECK(refusal_of([] { return parse(""); }).starts_with("study.yaml: a study holds keys"));
  CHECK(refusal_of([] {
          return study::load_study("absent.yaml");
        }).starts_with("absent.yaml: cannot read"));
}

TEST_CASE("YAML past a limit is refused") {
  std::string doubling = "x-0: &a0 [x, x]\n";
  for (int level = 1; level < 30; ++level) {
    const std::string name = std::to_string(level);
    const std::string below = "*a" + std::to_string(level - 1);
    doubling.append("x-").append(name).append(": &a").append(name);
    doubling.append(" [").append(below).append(", ").append(below).append("]\n");
  }
  for (const std::string& text :
       {doubling, "x-deep: " + std::string(100, '[') + std::string(100, ']'),
        std::string(max_yaml_bytes, '#'), std::string("sweep: {seed: {from: 1, to: 1e15}}"),
        std::string("sweep: {seed: {from: 1, to: 1000}, trials: {from: 1, to: 1000}}")}) {
    CHECK(refusal_of([&] { return isolet(text); }).find("past the limit") != std::string::npos);
  }
  CHECK(refusal_of([] { return isolet("x-loop: &a [*a]"); }).find("contains it") !=
        std::string::npos);
}

}  // namespace hdsim::tests
