#include <fstream>
#include <iterator>
#include <string>
#include <tuple>

#include <doctest/doctest.h>

#include "study/config/schema.hpp"
#include "study/keys/key.hpp"
#include "tests/study/config/loading.hpp"

namespace hdsim::tests {
namespace {

/// The initials of the stages whose fingerprints differ: Data, Encoding, Pruning, Model, Timing,
/// FaultDraw, the trials' Outcomes and Result.
std::string stages_changed(const std::string& study, const std::string& assignment) {
  const study::Point before = isolet(study).point(0);
  const study::Point after = isolet(study, {assignment}).point(0);
  std::string initials;
  int stage = 0;
  for (const char initial : std::string("DEPMTFOR")) {
    const auto each = static_cast<study::Stage>(stage++);
    if (fingerprint(before, each) != fingerprint(after, each)) {
      initials += initial;
    }
  }
  return initials;
}

}  // namespace

TEST_CASE("a key changes the fingerprints of just the stages that depend on it") {
  const char* delays = "platform: {delay: [[0.5, 4], [0.8, 1]]}";
  const std::tuple<const char*, const char*, const char*> cases[] = {
      {"", "seed=2", "DEPMTFOR"},
      {"", "model.window=5", "EPMTFOR"},
      {"", "model.prune.fraction=0.5", "PMTFOR"},
      {"", "model.bits=2", "MTFOR"},
      {"", "engine=tlm", "TFOR"},
      {"", "platform.clock_mhz=173", "TR"},
      {"", "memory.protection=secded", "TOR"},
      {"memory: {protection: bit-mask}", "memory.coverage=0.5", "OR"},
      {"", "memory.voltage=0.5", "FOR"},
      {"", "memory.voltage=vmin", "FOR"},
      {"", "platform.curve=14nm", "FOR"},
      {delays, "memory.voltage=0.5", "TFOR"},
      {"memory: {ber: 0.01}", "memory.voltage=0.5", "R"},
      {"", "platform.logic_voltage=0.6", "R"},
      {"trials: auto", "goal.max_loss=0.02", "FOR"},
      {"", "goal.max_loss=0.02", "R"},
      {"", "model.levels=5", ""},
      {"", "memory.voltage=800mV", ""},
      {"memory: {faults: [transient, permanent]}", "memory.faults=[Permanent, transient]", ""},
  };
  for (const auto& [study, assignment, stages] : cases) {
    const std::string changed = stages_changed(study, assignment);
    const std::string label = std::string(study) + " with " + assignment;
    CAPTURE(label);
    CHECK(changed == stages);
  }
}

TEST_CASE("no two numeric keys are bound to one field") {
  const study::Point base = isolet("").point(0);
  for (const study::Key& key : study::key_table().keys) {
    const bool is_whole = key.type.kind == ValueType::Kind::Integer;
    if (key.type.is_list || (!is_whole && key.type.kind != ValueType::Kind::Real)) {
      continue;
    }
    study::Point point = base;
    key.write(point, is_whole ? Value{std::uint64_t{12345}} : Value{12345.0});
    std::vector<std::string> holders;
    for (const study::Key& other : study::key_table().keys) {
      if (to_text(other.read(point)) == "12345") {
        holders.push_back(other.name);
      }
    }
    CAPTURE(key.name);
    CHECK(holders == std::vector{key.name});
  }
}

TEST_CASE("the manual's reference of keys is the table's") {
  std::ifstream file(HDSIM_SOURCE_DIR "/docs/study-keys.md");
  const std::string manual(std::istreambuf_iterator<char>(file), {});
  CHECK_MESSAGE(manual.ends_with(study::key_reference()), "run scripts/update-key-reference");
}

}  // namespace hdsim::tests
