#include <algorithm>
#include <bit>
#include <numeric>

#include <doctest/doctest.h>

#include "faultsim/cell_sampler.hpp"
#include "faultsim/lane_stream.hpp"
#include "faultsim/portable_math.hpp"
#include "faultsim/row_kernels.hpp"
#include "tests/faultsim/fixtures.hpp"
#include "tests/support/simd_targets.hpp"

namespace hdsim::faultsim::test {
namespace {

CellSampler even_sampler(const Layout& layout, double rate) {
  return {layout, rate, Weakness(layout), 1, "flips"};
}

/// xoshiro256++ and SFC64 as their authors define them, seeded as `LaneStream` seeds one lane.
class PlainLane {
 public:
  PlainLane(RandomStream key, std::uint64_t lane) {
    for (std::uint64_t& word : state_) {
      word = key.next() + (lane + 1) * 0x9e3779b97f4a7c15;
      word = (word ^ (word >> 30)) * 0xbf58476d1ce4e5b9;
      word = (word ^ (word >> 27)) * 0x94d049bb133111eb;
      word ^= word >> 31;
    }
  }

  std::uint64_t next() {
    const std::uint64_t result = std::rotl(state_[0] + state_[3], 23) + state_[0];
    const std::uint64_t shifted = state_[1] << 17;
    state_[2] ^= state_[0];
    state_[3] ^= state_[1];
    state_[1] ^= state_[2];
    state_[0] ^= state_[3];
    state_[2] ^= shifted;
    state_[3] = std::rotl(state_[3], 45);
    return result;
  }

  std::uint64_t next_quickly() {
    auto& [a, b, c, counter] = state_;
    const std::uint64_t result = a + b + counter++;
    a = b ^ (b >> 11);
    b = c + (c << 3);
    c = std::rotl(c, 24) + result;
    return result;
  }

 private:
  std::array<std::uint64_t, 4> state_{};
};

TEST_CASE("the portable functions match the C library's") {
  const auto close = [](double value, double expected) {
    return std::abs(value - expected) <= 1e-13 * std::abs(expected);
  };
  RandomStream stream(1, "arguments");
  for (int sample = 0; sample < 2000; ++sample) {
    const double x = std::ldexp(stream.unit(), -static_cast<int>(stream.below(50)));
    CHECK(close(portable::log(x), std::log(x)));
    CHECK(close(portable::log(1 - x), std::log(1 - x)));
    CHECK(close(portable::log(1 / x), std::log(1 / x)));
    CHECK(close(portable::log1p(-x), std::log1p(-x)));
    CHECK(close(portable::exp(-60 * x), std::exp(-60 * x)));
    CHECK(close(portable::expm1(5 * x), std::expm1(5 * x)));
  }
}

TEST_CASE("every SIMD target draws the masks that a plain generator does") {
  tests::for_each_simd_target([] {
    const RandomStream key(5, "lanes");
    for (const auto& [fill, next] : {std::pair{&LaneStream::fill, &PlainLane::next},
                                     {&LaneStream::fill_quickly, &PlainLane::next_quickly}}) {
      std::vector<BitString::Line> mask(3);
      (LaneStream(key).*fill)(mask, 96);  // 0.011 in binary.
      for (std::size_t lane = 0; lane < LaneStream::lanes; ++lane) {
        PlainLane plain(key, lane);
        for (const BitString::Line& line : mask) {
          std::uint64_t expected = (plain.*next)();
          expected |= (plain.*next)();
          expected &= (plain.*next)();
          CHECK(line.lane[lane] == expected);
        }
      }
    }
  });
}

TEST_CASE("every SIMD target draws the gaps that a plain generator does") {
  const RandomStream key(5, "lanes");
  std::vector<PlainLane> lanes;
  for (std::size_t lane = 0; lane < LaneStream::lanes; ++lane) {
    lanes.emplace_back(key, lane);
  }
  const std::vector<Region> regions{{100'000, 1}, {100'003, 500}, {200'000, 0}, {300'000, 0.1}};
  std::vector<Cell> expected;
  double next = 0;
  for (const Region& region : regions) {
    const auto end = static_cast<double>(region.end);
    while (next < end) {
      for (PlainLane& lane : lanes) {
        const double uniform = (static_cast<double>(lane.next() >> 12) + 0.5) * 0x1p-52;
        next += std::floor(-std::log(uniform) / (0.007 * region.weakness)) + 1;
        if (next <= end) {
          expected.push_back(static_cast<Cell>(next) - 1);
        }
      }
    }
    next = end;
  }

  tests::for_each_simd_target([&] {
    std::vector<Cell> cells;
    cells.resize(LaneStream(key).pick(regions, 0.007, cells));
    CHECK(cells == expected);
  });
}

TEST_CASE("quick gaps are those of double precision, but for a rare rounding") {
  const RandomStream key(5, "lanes");
  for (const double hazard : {LaneStream::least_quick_hazard, 0.01}) {
    std::vector<Cell> first;
    tests::for_each_simd_target([&] {
      std::vector<Cell> cells;
      cells.resize(LaneStream(key).pick_quickly(static_cast<Cell>(2000 / hazard), hazard, cells));
      first = first.empty() ? cells : first;
      CHECK(cells == first);
    });
    REQUIRE(first.size() > 1800);
    std::adjacent_difference(first.begin(), first.end(), first.begin());
    ++first.front();
    for (std::size_t lane = 0; lane < LaneStream::lanes; ++lane) {
      PlainLane plain(key, lane);
      std::uint64_t bits = 0;
      for (std::size_t at = 2 * lane; at < first.size(); at += at % 2 == 0 ? 1 : 15) {
        bits = at % 2 == 0 ? plain.next_quickly() : bits >> 32;
        const double gap =
            -std::log(static_cast<double>((bits & INT32_MAX) | 1) * 0x1p-31) / hazard;
        CHECK(std::abs(static_cast<double>(first[at]) - 0.5 - gap) <
              0.5 + 1e-6 * (gap + 1 / hazard));
      }
    }
  }
}

TEST_CASE("a read's flips do not depend on which reads came before") {
  const Layout layout(150, 70, 3, {});
  RandomStream random(3, "order");
  for (const double rate : {1e-5, 0.003, 0.013, 0.2}) {
    CellSampler in_order = even_sampler(layout, rate);
    Matrix<BitString> expected(3, layout.classes,
                               std::vector(450, BitString(layout.stored_bits())));
    for (std::size_t read = 0; read < 450; ++read) {
      in_order.draw({7, read / 150 * 1000, read % 150}, expected.values()[read]);
    }
    CellSampler at_random = even_sampler(layout, rate);
    BitString picked(layout.stored_bits());
    for (int turn = 0; turn < 400; ++turn) {
      const std::size_t read = random.below(450);
      at_random.draw({7, read / 150 * 1000, read % 150}, picked);
      CHECK(std::ranges::equal(picked.bytes(), expected.values()[read].bytes()));
    }
  }
}

TEST_CASE("the count of sparse flips is binomial") {
  constexpr std::uint64_t queries = 1000;
  for (const double rate : {1e-13, 1e-9, 1e-7, 1e-5, 1e-3, 0.011}) {
    INFO("rate ", rate);
    // Memories that expect 10 flips a read, and few enough that most reads have none.
    for (const double mean : {10.0, 0.1}) {
      const Layout layout(1, static_cast<std::size_t>(mean / rate), 1, {});
      CellSampler sampler = even_sampler(layout, rate);
      REQUIRE(sampler.sparse());
      const auto cells = static_cast<double>(layout.cells());
      double flips = 0;
      double clean_reads = 0;
      double in_first_half = 0;
      for (std::uint64_t query = 0; query < queries; ++query) {
        const std::span<const Cell> picks = sampler.gap_cells(0, query);
        flips += static_cast<double>(picks.size());
        clean_reads += picks.empty() ? 1 : 0;
        for (const Cell cell : picks) {
          in_first_half += cell < layout.cells() / 2 ? 1 : 0;
        }
      }
      CHECK(binomial_z(flips, cells * queries, rate) < 4);
      CHECK(binomial_z(clean_reads, queries, std::exp(cells * std::log1p(-rate))) < 5);
      CHECK(binomial_z(in_first_half, flips, 0.5) < 4);
    }
  }
}

TEST_CASE("the count of flips is binomial in mean and variance on both sides of the switch") {
  constexpr std::uint64_t reads = 400;
  const Layout layout(2, 3001, 5, {});
  const auto cells = static_cast<double>(layout.stored_bits());
  BitString picked(layout.stored_bits());
  for (const double rate : {1e-3, 1.0 / 256, 0.005, 0.0123, 0.1, 0.25, 0.499, 0.5}) {
    INFO("rate ", rate);
    CellSampler sampler = even_sampler(layout, rate);
    double flips = 0;
    double chi_square = 0;
    for (std::uint64_t read = 0; read < reads; ++read) {
      sampler.draw({read / 20, read % 20 / 2, read % 2}, picked);
      const auto count = static_cast<double>(count_ones(picked));
      flips += count;
      chi_square += std::pow(binomial_z(count, cells, rate), 2);
    }
    CHECK(binomial_z(flips, cells * reads, rate) < 4);
    CHECK(std::abs(chi_square - reads) < 4 * std::sqrt(2 * reads));
  }
}

TEST_CASE("every cell is as likely as the next, and independent of it") {
  constexpr std::uint64_t queries = 20'000;
  const Layout layout(1, 3, 1, {});
  BitString picked(3);
  for (const double rate : {0.003, 0.011, 0.3}) {
    CellSampler sampler = even_sampler(layout, rate);
    std::array<double, 8> patterns{};
    for (std::uint64_t query = 0; query < queries; ++query) {
      sampler.draw({0, query, 0}, picked);
      ++patterns.at(picked.bytes()[0]);
    }
    for (unsigned pattern = 0; pattern < patterns.size(); ++pattern) {
      const int ones = std::popcount(pattern);
      const double chance = std::pow(rate, ones) * std::pow(1 - rate, 3 - ones);
      CHECK(binomial_z(patterns[pattern], queries, chance) < 4.5);
    }
  }
}

TEST_CASE("rates of 0 and 1 pick no cell and all") {
  const Layout layout(1, 1000, 3, {});
  BitString picked(3000);
  even_sampler(layout, 1).draw({}, picked);
  CHECK(count_ones(picked) == 3000);
  even_sampler(layout, 0).draw({}, picked);
  CHECK(count_ones(picked) == 0);
}

}  // namespace
}  // namespace hdsim::faultsim::test
