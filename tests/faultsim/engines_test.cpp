#include <doctest/doctest.h>

#include "faultsim/defects.hpp"
#include "faultsim/fault_source.hpp"
#include "faultsim/guard.hpp"
#include "faultsim/trial_runner.hpp"
#include "faultsim/upsets.hpp"
#include "tests/faultsim/fixtures.hpp"
#include "tests/faultsim/plain_memory.hpp"
#include "tests/support/simd_targets.hpp"

namespace hdsim::faultsim::test {
namespace {

constexpr std::uint64_t engines_seed = 7;

Bits spread_bits(std::span<const std::uint8_t> bytes, std::size_t count, std::uint8_t if_empty) {
  Bits bits(count, if_empty);
  for (std::size_t bit = 0; bit < count && !bytes.empty(); ++bit) {
    bits[bit] = (bytes[bit / 8] >> (bit % 8)) & 1;
  }
  return bits;
}

hdc::Score plain_score(const hdc::HypervectorView& query, std::span<const hdc::Word> words,
                       unsigned bits) {
  hdc::Score score;
  for (std::size_t dimension = 0; dimension < words.size(); ++dimension) {
    const std::int64_t word = words[dimension];
    score.dot += word * query[dimension];
    score.norm += bits == 1 ? 1 : static_cast<std::uint64_t>(word * word);
  }
  return score;
}

/// Those of a map, defects and upsets.
std::vector<MappedCell> listed_cells(const Layout& layout, const FaultConfig& faults,
                                     std::uint64_t trial) {
  std::vector<MappedCell> cells = FaultMap(layout, faults, engines_seed).cells(trial);
  if (faults.has(FaultKind::Defect)) {
    std::ranges::copy(draw_defects({layout, {}}, faults.defect, {engines_seed, "defects", {trial}}),
                      std::back_inserter(cells));
  }
  if (faults.has(FaultKind::Upset)) {
    std::ranges::copy(draw_upsets({layout, {}}, faults.upset, {engines_seed, "upsets", {trial}}),
                      std::back_inserter(cells));
  }
  // A safe supply spares the faults of a map, but no defect and no upset.
  std::erase_if(cells, [&](const MappedCell& fault) {
    const NamedFault name = name_cell(layout, Site::Classes, fault.cell);
    return fault.follows_supply && !name.is_check_bit &&
           name.bit + layout.safe_word_bits >= layout.word_bits;
  });
  return cells;
}

/// Stores, corrupts, recovers and scores a bit at a time, and holds the guard to that on the way.
TrialResult plain_trial(const Baseline& baseline, const FaultConfig& faults,
                        const ProtectionConfig& protection, std::uint64_t trial) {
  const hdc::Model& model = baseline.model;
  const Layout layout(model.classes(), model.dimensions(), model.bits, protection);
  const PlainMemory plain(model.bits, protection);
  FaultSource source(layout, faults, engines_seed);
  Guard guard(layout, protection, engines_seed);
  Matrix<hdc::Score> scores(baseline.queries.rows(), model.classes());
  TrialResult result;
  result.alarms.resize(scores.rows());
  FlipCounts guard_flips;

  for (std::size_t index = 0; index < model.classes(); ++index) {
    const Bits stored = plain.store(model.words.row(index));
    std::vector<std::uint8_t> packed(hdc::packed_bytes(model.dimensions(), model.bits));
    hdc::pack_words(model.words.row(index), model.bits, packed);
    const std::vector<std::uint8_t> encoded = guard.encode(packed);
    REQUIRE(layout.stored_bits() == stored.size());
    REQUIRE(spread_bits(encoded, stored.size(), 0) == stored);
    const BitString* partial = guard.watched(trial, index);
    Bits watched = partial != nullptr ? spread_bits(partial->bytes(), stored.size(), 0)
                                      : Bits(stored.size(), 1);
    for (const MappedCell& fault : listed_cells(layout, faults, trial)) {
      if (fault.effect != MapEffect::Flip && fault.cell / stored.size() == index) {
        watched[fault.cell % stored.size()] = 0;
      }
    }
    const BitString* stuck = source.stuck(trial, index);

    for (std::size_t query = 0; query < scores.rows(); ++query) {
      const ClassRead read{trial, query, index};
      std::vector<std::uint8_t> bits = encoded;
      const auto flipped = source.flips(read, bits);
      std::ranges::transform(bits, flipped, bits.begin(), std::bit_xor<std::uint8_t>());
      FlipCounts counts;
      const auto words = plain.recover(model.dimensions(), stored,
                                       spread_bits(flipped, stored.size(), 0), watched, counts);
      result.outcome.flips += counts;
      result.alarms[query] = result.alarms[query] || counts.masked > 0 || counts.detected > 0;
      hdc::Score& score = scores.row(query)[index];
      score = plain_score(baseline.queries.row(query), words, model.bits);

      const Recovered recovered = guard.recover(
          read, bits, flipped, stuck != nullptr ? stuck->bytes() : std::span<const std::uint8_t>());
      guard_flips += recovered.flips;
      REQUIRE(score == hdc::score_packed(baseline.queries.row(query), recovered.words, model.bits,
                                         recovered.dropped));
      if (protection.norms == Norms::Stored) {
        score.norm = baseline.scores.row(query)[index].norm;
      }
    }
  }
  CHECK(guard_flips == result.outcome.flips);
  for (std::size_t query = 0; query < scores.rows(); ++query) {
    result.predictions.push_back(hdc::best_class(scores.row(query)));
    result.outcome.record(baseline.labels[query], baseline.predictions[query],
                          result.predictions.back(), result.alarms[query]);
  }
  return result;
}

/// Returns the sum of the outcomes, to show that there was something to agree on.
TrialOutcome check_agreement(const Workload& workload, const FaultConfig& faults,
                             const std::vector<ProtectionConfig>& protections,
                             std::uint64_t trial = 3) {
  const Baseline baseline = workload.baseline();
  const auto results = TrialRunner(baseline, faults, protections, engines_seed).run(trial);
  TrialOutcome total;
  for (std::size_t index = 0; index < protections.size(); ++index) {
    INFO("bits ", workload.model.bits, ", query bits ", workload.queries.bits(), ", rate ",
         faults.ber, ", protection ", index);
    const TrialResult expected = plain_trial(baseline, faults, protections[index], trial);
    CHECK(results[index].predictions == expected.predictions);
    CHECK(results[index].alarms == expected.alarms);
    CHECK(results[index].outcome == expected.outcome);
    total += expected.outcome;
  }
  return total;
}

std::vector<ProtectionConfig> every_scheme() {
  std::vector<ProtectionConfig> protections;
  for (const auto& scheme : names(Protection{})) {
    protections.push_back({.scheme = scheme.value});
  }
  return protections;
}

std::vector<ProtectionConfig> every_variant() {
  std::vector<ProtectionConfig> protections = every_scheme();
  protections.insert(protections.end(),
                     {{.norms = Norms::Stored},
                      {.scheme = Protection::WordMask, .coverage = 0.7, .norms = Norms::Stored},
                      {.scheme = Protection::BitMask, .coverage = 0.7},
                      {.scheme = Protection::BitMask, .safe_bits = 1},
                      {.scheme = Protection::Parity, .ecc_bits = 64},
                      {.scheme = Protection::Secded, .ecc_bits = 64, .safe_bits = 1},
                      {.scheme = Protection::Secded, .ecc_bits = 512}});
  return protections;
}

std::vector<FaultConfig> every_fault_model(double ber) {
  std::vector<MappedFault> rows;
  RandomStream stream(1, "map");
  for (int fault = 0; fault < 20'000 * ber; ++fault) {
    const auto below = [&](unsigned end) { return static_cast<std::uint32_t>(stream.below(end)); };
    rows.push_back({0.5, below(80), below(16), below(16)});
    if (fault % 3 == 0) {
      rows.back().effect = fault % 2 == 0 ? MapEffect::StuckAtOne : MapEffect::Flip;
    }
  }
  FaultConfig map = mapped(rows, {16, 16}, 0.5);
  map.ber = ber;
  map.defect = {DefectShape::Row, 2, DefectEffect::Flip};
  map.upset = {2, ber, 3};

  std::vector<FaultConfig> models;
  using enum FaultKind;
  for (const std::vector<FaultKind>& kinds :
       std::vector<std::vector<FaultKind>>{{Transient},
                                           {Permanent},
                                           {Map},
                                           {Defect},
                                           {Upset},
                                           {Transient, Permanent, Map, Defect, Upset}}) {
    FaultConfig faults = map;
    faults.kinds = kinds;
    models.push_back(faults);
    faults.one_to_zero_share = 0.8;
    faults.map.effect = MapEffect::StuckAtZero;
    faults.defect = {DefectShape::Cell, 40, DefectEffect::StuckAtZero};
    faults.bit_positions = {0};
    models.push_back(faults);
    faults.bit_positions.clear();
    faults.clustering = 3;
    faults.defect = {DefectShape::Column, 9, DefectEffect::StuckAtOne};
    faults.map.shuffle_banks = true;
    models.push_back(faults);
  }
  return models;
}

TEST_CASE("the runner, the guard and a plain pass agree on every SIMD target") {
  tests::for_each_simd_target([] {
    for (const unsigned bits : {1U, 2U, 3U, 4U, 5U, 32U}) {
      const Workload workload(3, 600 / bits + 7, bits, bits > 1 && bits <= 5 ? 1 : 9, 4);
      CHECK(check_agreement(workload, faults_at(0.003), every_variant()).flips.total() > 0);
      CHECK(check_agreement(workload, faults_at(0.1), every_variant()).changed > 0);
    }
  });
}

TEST_CASE("the engines agree on every protection, width and rate" * doctest::test_suite("slow")) {
  for (const unsigned bits : {1U, 2U, 5U, 8U, 16U, 32U}) {
    for (const unsigned query_bits : {1U, 16U}) {
      const Workload workload(4, 131, bits, query_bits, 6);
      TrialOutcome total;
      for (const double ber : {1e-3, 3.8e-3, 4e-3, 0.1, 0.5}) {
        total += check_agreement(workload, faults_at(ber), every_variant());
      }
      CHECK(total.changed > 0);
    }
  }
}

TEST_CASE("the engines agree on rare flips" * doctest::test_suite("slow")) {
  for (const unsigned bits : {1U, 2U, 5U, 8U, 16U, 32U}) {
    for (const unsigned query_bits : {1U, 16U}) {
      const Workload workload(4, 131, bits, query_bits, 6);
      const Baseline baseline = workload.baseline();
      for (const double ber : {1e-7, 1e-5}) {
        TrialRunner runner(baseline, faults_at(ber), std::vector<ProtectionConfig>(1),
                           engines_seed);
        std::uint64_t trial = 0;
        while (runner.run(trial).front().outcome.flips.total() == 0) {
          ++trial;
        }
        CHECK(check_agreement(workload, faults_at(ber), every_scheme(), trial).flips.total() > 0);
      }
    }
  }
}

TEST_CASE("the engines agree on every fault model" * doctest::test_suite("slow")) {
  for (const unsigned bits : {1U, 5U, 16U}) {
    const Workload workload(4, 131, bits, bits == 5 ? 9 : 1, 4);
    TrialOutcome total;
    for (const double ber : {0.001, 0.06}) {
      for (const FaultConfig& faults : every_fault_model(ber)) {
        total += check_agreement(workload, faults, every_variant());
      }
    }
    CHECK(total.changed > 0);
  }
}

TEST_CASE("a trial can be run alone, again and in parts") {
  const Workload workload(5, 200, 8, 1, 20);
  const Baseline baseline = workload.baseline();
  const std::vector<ProtectionConfig> protections{{.scheme = Protection::BitMask, .coverage = 0.5}};
  for (const double ber : {0.002, 0.05}) {
    for (const FaultConfig& faults : every_fault_model(ber)) {
      TrialRunner campaign(baseline, faults, protections, 1);
      std::ignore = campaign.run(0);
      const TrialResult whole = campaign.run(41).front();

      TrialRunner replay(baseline, faults, protections, 1);
      const TrialResult tail = replay.run(41, {7, 13}).front();
      TrialResult joined = replay.run(41, {0, 7}).front();
      joined.outcome += tail.outcome;
      joined.predictions.insert(joined.predictions.end(), tail.predictions.begin(),
                                tail.predictions.end());
      CHECK(joined.outcome == whole.outcome);
      CHECK(joined.predictions == whole.predictions);
    }
  }
}

TEST_CASE("a map of a trial's lasting faults gives its answers again") {
  const Workload workload(4, 131, 5, 1, 12);
  const Baseline baseline = workload.baseline();
  const Sites sites{{{}, {Site::Query}}};
  std::uint64_t changed = 0;
  for (const FaultConfig& faults : every_fault_model(0.03)) {
    for (const ProtectionConfig& protection : every_variant()) {
      TrialRunner runner(baseline, faults, {&protection, 1}, 1, sites);
      FaultConfig replay = faults;
      std::erase_if(replay.kinds, [](FaultKind kind) { return kind != FaultKind::Transient; });
      replay.kinds.push_back(FaultKind::Map);
      replay.map = {.faults = {},
                    .named = std::make_shared<std::vector<NamedFault>>(runner.lasting_faults(2))};
      const TrialResult drawn = runner.run(2).front();
      const TrialResult mapped =
          TrialRunner(baseline, replay, {&protection, 1}, 1, sites).run(2).front();
      CHECK(mapped.predictions == drawn.predictions);
      CHECK(mapped.outcome == drawn.outcome);
      changed += drawn.outcome.changed;
    }
  }
  CHECK(changed > 100);
}

TEST_CASE("protections of one stored width see the same flips, together or apart") {
  const Workload workload(5, 200, 8, 1, 20);
  const Baseline baseline = workload.baseline();
  const std::vector<ProtectionConfig> protections = every_scheme();
  const auto together = TrialRunner(baseline, faults_at(0.002), protections, 1).run(0);
  CHECK(together[0].outcome.flips.silent > 0);
  CHECK(together[1].outcome.flips.masked == together[0].outcome.flips.silent);
  for (std::size_t index = 0; index < protections.size(); ++index) {
    TrialRunner alone(baseline, faults_at(0.002), std::span(protections).subspan(index, 1), 1);
    CHECK(alone.run(0).front().outcome == together[index].outcome);
  }
}

TEST_CASE("a class that faults bring level with the winner wins only from a lower index") {
  // One flip of bit 1 turns class 0's 3 into 1, or class 2's, and either then equals class 1.
  Workload workload(3, 200, 8, 1, 1);
  for (std::size_t index = 0; index < 3; ++index) {
    std::fill_n(workload.model.words.row(index).begin(), 200, 1);
    workload.model.words.row(index)[0] = index == 1 ? 1 : 3;
  }
  workload.queries.assign(0, std::vector<std::int32_t>(200, 1));
  const Baseline baseline = workload.baseline();
  const auto winner = [&](std::uint32_t faulty_class) {
    const FaultConfig faults = mapped({{0.5, faulty_class, 0, 1}}, {200, 8}, 0.5);
    return TrialRunner(baseline, faults, std::vector<ProtectionConfig>(1), 1).run(0)[0].predictions;
  };
  CHECK(baseline.predictions == std::vector<Label>{1});
  CHECK(winner(0) == std::vector<Label>{0});
  CHECK(winner(2) == std::vector<Label>{1});
}

}  // namespace
}  // namespace hdsim::faultsim::test
