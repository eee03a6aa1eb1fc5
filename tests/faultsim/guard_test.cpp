#include "faultsim/guard.hpp"

#include <algorithm>

#include <doctest/doctest.h>

#include "faultsim/trial_runner.hpp"
#include "tests/faultsim/fixtures.hpp"

namespace hdsim::faultsim::test {
namespace {

/// One class behind a guard, read with chosen bits flipped.
class GuardedClass {
 public:
  GuardedClass(const std::vector<hdc::Word>& words, unsigned bits,
               const ProtectionConfig& protection)
      : layout(1, words.size(), bits, protection), guard_(layout, protection, 1) {
    std::vector<std::uint8_t> packed(hdc::packed_bytes(words.size(), bits));
    hdc::pack_words(words, bits, packed);
    stored_ = guard_.encode(packed);
  }

  /// A dropped word reads 0.
  std::vector<hdc::Word> read(std::initializer_list<std::size_t> cells) {
    std::vector<std::uint8_t> bits = stored_;
    std::vector<std::uint8_t> flipped(bits.size());
    for (const std::size_t cell : cells) {
      const auto bit = static_cast<std::uint8_t>(1U << (cell % 8));
      bits[cell / 8] ^= bit;
      flipped[cell / 8] ^= bit;
    }
    const Recovered recovered = guard_.recover({}, bits, flipped);
    flips = recovered.flips;
    std::vector<hdc::Word> words(layout.dimensions);
    hdc::unpack_words(recovered.words, layout.word_bits, words);
    for (std::size_t word = 0; word < words.size() && !recovered.dropped.empty(); ++word) {
      words[word] *= 1 - ((recovered.dropped[word / 8] >> (word % 8)) & 1);
    }
    return words;
  }

  Layout layout;
  FlipCounts flips;

 private:
  Guard guard_;
  std::vector<std::uint8_t> stored_;
};

using Words = std::vector<hdc::Word>;

/// Tries every single and double error of one codeword.
void check_secded(unsigned bits, int ecc_bits) {
  INFO("bits ", bits, ", ecc_bits ", ecc_bits);
  const std::size_t count = std::max(static_cast<unsigned>(ecc_bits) / bits, 1U);
  const Workload workload(1, count, bits, 1, 0);
  const Words words(workload.model.words.values().begin(), workload.model.words.values().end());
  GuardedClass memory(words, bits, {.scheme = Protection::Secded, .ecc_bits = ecc_bits});
  const Words zeros(count);
  std::size_t failures = 0;
  for (std::size_t first = 0; first < memory.layout.stored_bits(); ++first) {
    failures += memory.read({first}) != words || memory.flips != FlipCounts{.corrected = 1};
    for (std::size_t second = 0; second < first; ++second) {
      failures += memory.read({first, second}) != zeros ||
                  memory.flips != FlipCounts{.detected = 2, .uncorrectable = 1};
    }
  }
  CHECK(failures == 0);
}

TEST_CASE("word masking zeroes the words with a flagged bit") {
  GuardedClass memory({5, -6, 7}, 8, {.scheme = Protection::WordMask});
  CHECK(memory.read({6}) == Words{0, -6, 7});
  CHECK(memory.read({8, 15}) == Words{5, 0, 7});
  CHECK(memory.flips == FlipCounts{.masked = 2});
}

TEST_CASE("bit masking copies the sign into flagged bits") {
  GuardedClass memory({5, -6, 7}, 8, {.scheme = Protection::BitMask});
  CHECK(memory.read({0, 6}) == Words{4, -6, 7});
  CHECK(memory.read({8}) == Words{5, -5, 7});
  CHECK(memory.read({15, 23}) == Words{5, 0, 0});
}

TEST_CASE("at one bit, either masking drops the dimension") {
  for (const Protection scheme : {Protection::WordMask, Protection::BitMask}) {
    CHECK(GuardedClass({1, -1, 1}, 1, {.scheme = scheme}).read({1}) == Words{1, 0, 1});
  }
  CHECK(GuardedClass({1, -1, 1}, 1, {}).read({1}) == Words{1, 1, 1});
}

TEST_CASE("parity sees odd errors, its own bit's too, and misses even ones") {
  GuardedClass memory({5, -6, 7}, 8, {.scheme = Protection::Parity, .ecc_bits = 16});
  CHECK(memory.read({9}) == Words{0, 0, 7});
  CHECK(memory.flips == FlipCounts{.detected = 1, .uncorrectable = 1});
  CHECK(memory.read({25}) == Words{5, -6, 0});
  CHECK(memory.read({1, 8}) == Words{7, -5, 7});
  CHECK(memory.flips == FlipCounts{.silent = 2, .uncorrectable = 1});
}

TEST_CASE("SECDED has the textbook sizes") {
  const auto stored_bits = [](std::size_t words, unsigned bits, int ecc_bits) {
    return Layout(1, words, bits, {.scheme = Protection::Secded, .ecc_bits = ecc_bits})
        .stored_bits();
  };
  CHECK(stored_bits(1, 8, 0) == 13);
  CHECK(stored_bits(1, 16, 0) == 22);
  CHECK(stored_bits(1, 32, 0) == 39);
  CHECK(stored_bits(8, 8, 64) == 72);
  CHECK(stored_bits(13, 5, 64) == (60 + 8) + (5 + 8));
}

TEST_CASE("SECDED corrects every single error and detects every double one") {
  for (unsigned bits = 1; bits <= 32; ++bits) {
    check_secded(bits, 0);
  }
  check_secded(8, 64);
}

TEST_CASE("so does SECDED over packed words" * doctest::test_suite("slow")) {
  for (unsigned bits = 1; bits <= 32; ++bits) {
    check_secded(bits, 64);
  }
  check_secded(32, max_ecc_bits);
}

TEST_CASE("SECDED miscorrects a triple error") {
  // The first data bit's syndrome is 00111, which the first three check bits make together.
  GuardedClass memory({4}, 8, {.scheme = Protection::Secded});
  CHECK(memory.read({8, 9, 10}) == Words{5});
  CHECK(memory.flips == FlipCounts{.silent = 3, .uncorrectable = 1});
}

TEST_CASE("Razor flags the share of the flips that it covers") {
  const Workload workload(10, 4000, 8, 1, 1);
  const Baseline baseline = workload.baseline();
  for (const double coverage : {0.002, 0.5, 0.9, 0.999}) {
    const std::vector<ProtectionConfig> razor{
        {.scheme = Protection::WordMask, .coverage = coverage}};
    const FlipCounts flips =
        TrialRunner(baseline, faults_at(0.3), razor, 1).run(0)[0].outcome.flips;
    CHECK(binomial_z(static_cast<double>(flips.masked), static_cast<double>(flips.total()),
                     coverage) < 4);
  }
}

TEST_CASE("a guard refuses reads and layouts that are not its own") {
  const Layout layout(1, 4, 8, {});
  const std::vector<std::uint8_t> too_long(5);
  CHECK_THROWS_AS(Guard(layout, {.scheme = Protection::Parity}, 1), std::invalid_argument);
  CHECK_THROWS_AS(Guard(layout, {}, 1).recover({}, too_long, {}), std::invalid_argument);
  CHECK_THROWS_AS(std::ignore = Guard(layout, {}, 1).encode(too_long), std::invalid_argument);
}

}  // namespace
}  // namespace hdsim::faultsim::test
