#include "reproduce/reproduction.hpp"

#include <algorithm>

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "tests/support/scratch_folder.hpp"

namespace hdsim::reproduce {
namespace {

const std::filesystem::path shipped_configs = HDSIM_SOURCE_DIR "/configs";

/// A made-up paper on two small designs. With 32 lanes, the cosine engine takes 8 x 1024 / 32
/// cycles a query; the Hamming engine is to be four times as fast. Either spends about 13 more on
/// storing the query and on the latencies.
class SmallPaper {
 public:
  SmallPaper() {
    folder.write("small.yaml", R"(
platform: {preset: kc705, search: {cosine_lanes: 32, pipeline_cycles: 0}}
dataset: {synthetic: {features: 16, classes: 8, samples: 400}, train_limit: 16}
model: {dimensions: 1024, epochs: 1, quantizer: clip}
trials: 1
sweep: {model.bits: [1, 8]}
)");
    request.folder = folder.path() / "out";
    request.conditions.options.configs = shipped_configs;
    request.conditions.jobs = 1;
  }

  Reproduction run(const std::vector<std::string>& overrides) {
    request.conditions.options.overrides = overrides;
    const auto file = folder.write("paper.yaml", R"(
format: 1
citation: A made-up paper
energy: chip-dynamic
experiments: {small: {study: small.yaml}}
fit: platform.search.hamming_lanes
x-gain: &gain {tolerance: 10%, where: {model.bits: 8}, over: {where: {model.bits: 1}}}
claims:
  - {<<: *gain, name: speed, paper: 4, value: infer.time_s, role: calibrated}
  - {<<: *gain, name: energy, paper: 8, value: infer.energy_j, sensitivity: true}
)");
    Observer quiet;
    return reproduce_papers({read_paper(file)}, request, quiet);
  }

  tests::ScratchFolder folder;
  Request request;
};

double simulated(const Reproduction& reproduction, std::size_t claim) {
  return reproduction.findings.at(claim).reading.value.value();
}

TEST_CASE("the shipped claims load, and at most five of ReHD's eleven ratios are fitted") {
  const std::vector<Paper> papers = read_papers(shipped_configs / "claims", {});
  REQUIRE(papers.size() == 2);
  CHECK(std::ranges::count(papers[0].claims, true, &Claim::sensitivity) == 11);
  CHECK(std::ranges::count(papers[0].claims, Role::Calibrated, &Claim::role) <= 5);
  CHECK(read_papers(shipped_configs / "claims", {"Voltage"}).at(0).fitted_keys.empty());
  CHECK_THROWS_WITH_AS(std::ignore = read_papers(shipped_configs / "claims", {"rehb"}),
                       doctest::Contains("did you mean 'rehd'"), InputError);
}

TEST_CASE("a fault in a claims file is named with its line") {
  const tests::ScratchFolder folder;
  const auto read = [&](const char* claim) {
    const char* const text =
        "format: 1\ncitation: x\nclaims:\n"
        "  - {{name: a, paper: 1, tolerance: 1, value: ber}}\n  - {{value: ber, {}}}\n";
    std::ignore = read_paper(folder.write("p.yaml", fmt::format(fmt::runtime(text), claim)));
  };
  CHECK_NOTHROW(read("name: b, paper: 1, tolerance: 1%"));
  for (const char* claim :
       {"name: a, paper: 1, tolerance: 1", "name: b, paper: one, tolerance: 1",
        "name: b, paper: 0, tolerance: 1%", "name: b, paper: 1, tolerance: 1, role: fitted",
        "name: b, paper: 1, tolerence: 1", "name: b, paper: 1, tolerance: 1, where: all"}) {
    CAPTURE(claim);
    CHECK_THROWS_WITH_AS(read(claim), doctest::Contains("p.yaml:5"), InputError);
  }
}

TEST_CASE("without data, each set is named with its command and no claim passes") {
  const tests::ScratchFolder folder;
  const auto configs = folder.path() / "configs";
  std::filesystem::copy(shipped_configs, configs, std::filesystem::copy_options::recursive);
  for (const char* name : {"isolet", "cardio10", "har", "mnist"}) {
    folder.write(fmt::format("configs/datasets/{}.yaml", name),
                 "folder: not-installed\nfiles: {train: a.csv}\n"
                 "downloads: [{url: 'http://127.0.0.1/a.csv', md5: "
                 "d41d8cd98f00b204e9800998ecf8427e}]\ntitle: a\nlicence: a\ncitation: a\n"
                 "shape: {features: 1, classes: 2}\n");
  }
  Request request;
  request.folder = folder.path() / "out";
  request.conditions.options.configs = configs;
  Observer quiet;
  const Reproduction reproduction =
      reproduce_papers(read_papers(configs / "claims", {"voltage"}), request, quiet);

  CHECK(reproduction.absent_data.size() == 4);
  CHECK(reproduction.absent_data.at("har").find("hdsim data fetch har") != std::string::npos);
  REQUIRE_FALSE(reproduction.findings.empty());
  for (const Finding& finding : reproduction.findings) {
    CAPTURE(finding.claim.name);
    CHECK(finding.verdict == Verdict::Incomplete);
    CHECK_FALSE(finding.reading.absent.empty());
  }
}

TEST_CASE("a reproduction leaves another report alone") {
  SmallPaper paper;
  paper.request.folder = paper.folder.path();
  paper.folder.write("report.html", "mine");
  CHECK_THROWS_AS(std::ignore = paper.run({}), InputError);
  CHECK(paper.folder.read("report.html") == "mine");
}

TEST_CASE("lanes move a speed-up, and a price moves an energy" * doctest::test_suite("slow")) {
  SmallPaper paper;
  const Reproduction fast = paper.run({"platform.search.hamming_lanes=160"});
  CHECK(simulated(fast, 0) == doctest::Approx((8 * 32 + 13.0) / (8 * 7 + 13)).epsilon(0.01));
  CHECK_FALSE(fast.findings[0].lost());
  CHECK(paper.folder.read("out/claims.csv")
            .starts_with("claim,paper,simulated,error,role,verdict,note"));

  const Reproduction slow = paper.run({"platform.search.hamming_lanes=32"});
  CHECK(simulated(slow, 0) == doctest::Approx(1).epsilon(0.01));
  CHECK(slow.findings[0].lost());

  // Only the Hamming engine counts ones, so the ratio falls as that grows dearer. Repricing for the
  // sensitivities must give what a run at that price does.
  const std::vector<Swing>& swings = slow.sensitivities.at(0).swings;
  const auto swing = std::ranges::find(swings, "platform.prices.popcount_pj", &Swing::key);
  REQUIRE(swing != swings.end());
  const Reproduction dear = paper.run(
      {"platform.search.hamming_lanes=32", fmt::format("{}={}", swing->key, swing->range[1])});
  CHECK(simulated(dear, 0) == simulated(slow, 0));
  CHECK(simulated(dear, 1) < simulated(slow, 1));
  CHECK(simulated(dear, 1) == swing->values[1]);
}

TEST_CASE("calibration finds the lanes that a speed-up implies" * doctest::test_suite("slow")) {
  SmallPaper paper;
  paper.request.calibrate = true;
  const Reproduction reproduction = paper.run({});
  REQUIRE(reproduction.fitted.size() == 1);
  // Seven cycles a class come nearest, and take from 147 to 170 lanes.
  const std::string& fitted = reproduction.fitted.front();
  const int lanes = std::stoi(fitted.substr(fitted.find('=') + 1));
  CHECK(lanes >= 147);
  CHECK(lanes <= 170);
  CHECK(reproduction.findings[0].verdict == Verdict::Reproduced);
}

}  // namespace
}  // namespace hdsim::reproduce
