// What must hold for a key, a field or a figure to be added without harm.
#include <fstream>
#include <regex>
#include <set>

#include <doctest/doctest.h>

#include "study/analysis/figures.hpp"
#include "study/keys/key.hpp"
#include "tests/study/config/loading.hpp"

namespace hdsim::tests {

TEST_CASE("a key at its default is in no fingerprint") {
  CHECK(fingerprint(isolet("").point(0), study::Stage::Model) == "dataset.name=isolet\n");
}

TEST_CASE("no default has changed since the simulator's revision was raised") {
  std::ifstream lines(HDSIM_SOURCE_DIR "/tests/study/config/defaults.txt");
  std::size_t count = 0;
  for (std::string name, value; std::getline(lines, name, '=') && std::getline(lines, value);
       ++count) {
    REQUIRE(study::key_table().index.find(name) != nullptr);
    CHECK_MESSAGE(study::key_table().find(name)->default_text == value, name,
                  ": raise simulator_revision");
  }
  CHECK(count > 100);
}

TEST_CASE("a study resolved before a hardware key was added takes it from its preset") {
  const study::Study now = isolet("platform: kc705");
  const std::string resolved = now.resolved_yaml();
  const std::string older =
      std::regex_replace(resolved, std::regex(" *start_cycles: .*\n| *dsp_pj: .*\n"), "");
  REQUIRE(older.find("dsp_pj") == std::string::npos);
  CHECK(parse(older).warnings().empty());
  CHECK(parse(older).resolved_yaml() == resolved);
}

TEST_CASE("a field that a stored record lacks takes its default") {
  const auto record = study::parse_record<study::ModelRecord>(R"({"accuracy": 0.5, "shape": {}})");
  CHECK(record.accuracy == 0.5);
  CHECK(record.shape.query_bits == 1);
}

TEST_CASE("the blocks' defaults are the constants of the default preset") {
  study::Point point = isolet("").point(0);
  const study::Point preset = point;
  point.platform.accelerator = {};
  for (const study::Key& key : study::key_table().keys) {
    CHECK_MESSAGE(to_text(key.read(point)) == to_text(key.read(preset)), key.name);
  }
}

TEST_CASE("figures have names of their own, and every objective has one") {
  std::set<std::string_view> named;
  std::set<study::Objective> served;
  for (const study::Figure& figure : study::figures()) {
    CHECK(named.insert(figure.name).second);
    if (figure.objective) {
      served.insert(*figure.objective);
    }
  }
  CHECK(served.size() == names(study::Objective{}).size());
}

}  // namespace hdsim::tests
