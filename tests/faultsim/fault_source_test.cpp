#include "faultsim/fault_source.hpp"

#include <algorithm>

#include <doctest/doctest.h>

#include "faultsim/guard.hpp"
#include "tests/faultsim/fixtures.hpp"
#include "tests/support/simd_targets.hpp"

namespace hdsim::faultsim::test {
namespace {

using Cells = std::vector<Cell>;

/// A memory whose every byte holds the same value.
class FilledMemory {
 public:
  FilledMemory(const Layout& layout, const FaultConfig& faults, std::uint8_t byte = 0x0f)
      : layout_(layout), source_(layout, faults, 1), row_(layout.stored_bits()) {
    row_.assign(std::vector(layout.stored_bytes(), byte));
    row_.trim();
  }

  Cells flips(std::uint64_t trial, std::uint64_t query = 0) {
    Cells cells;
    for (std::size_t index = 0; index < layout_.classes; ++index) {
      source_.flips({trial, query, index}, row_).for_each_set([&](std::size_t bit) {
        cells.push_back(index * layout_.stored_bits() + bit);
      });
    }
    return cells;
  }

  [[nodiscard]] double expected_flips() const {
    return source_.expected_flips(std::vector(layout_.classes, row_)).value();
  }

 private:
  Layout layout_;
  FaultSource source_;
  BitString row_;
};

double count_where(const Cells& cells, auto condition) {
  return static_cast<double>(std::count_if(cells.begin(), cells.end(), condition));
}

const Layout bytes_layout(4, 8192, 8, {});
constexpr double bytes_layout_cells = 4 * 8192 * 8;

TEST_CASE("a chip keeps its faults between queries and as the voltage falls") {
  for (const double clustering : {0.0, 5.0}) {
    Cells above;
    for (const double ber : {1e-4, 1e-3, 1.2e-3, 0.03}) {
      FaultConfig faults = faults_at(ber, {FaultKind::Permanent});
      faults.clustering = clustering;
      faults.one_to_zero_share = 0.7;
      FilledMemory memory(bytes_layout, faults);
      const Cells cells = memory.flips(2);
      CHECK(cells.size() > above.size());
      CHECK(std::includes(cells.begin(), cells.end(), above.begin(), above.end()));
      CHECK(memory.flips(2, 99) == cells);
      CHECK(memory.flips(3) != cells);
      above = cells;
    }
  }
}

TEST_CASE("ones and zeros fail at their own rates") {
  for (const FaultKind kind : {FaultKind::Transient, FaultKind::Permanent}) {
    for (const double ber : {0.002, 0.4}) {
      FaultConfig faults = faults_at(ber, {kind});
      faults.one_to_zero_share = 0.9;
      const Cells cells = FilledMemory(bytes_layout, faults).flips(0);
      const double ones = count_where(cells, [](Cell cell) { return cell % 8 < 4; });
      const double zeros = static_cast<double>(cells.size()) - ones;
      CHECK(binomial_z(ones, bytes_layout_cells / 2, 1.8 * ber) < 4);
      CHECK(binomial_z(zeros, bytes_layout_cells / 2, 0.2 * ber) < 4);

      faults.one_to_zero_share = 1;
      FilledMemory all_zeros(bytes_layout, faults, 0);
      CHECK(all_zeros.flips(0).empty());
      CHECK(all_zeros.expected_flips() == 0);
    }
  }
}

TEST_CASE("combined faults are the union of each kind alone") {
  const Cells transient = FilledMemory(bytes_layout, faults_at(0.01)).flips(1, 2);
  const Cells permanent =
      FilledMemory(bytes_layout, faults_at(0.04, {FaultKind::Permanent})).flips(1);
  Cells both;
  std::set_union(transient.begin(), transient.end(), permanent.begin(), permanent.end(),
                 std::back_inserter(both));
  FaultConfig faults = faults_at(0.04, {FaultKind::Permanent, FaultKind::Transient});
  faults.transient_scale = 0.25;
  FilledMemory memory(bytes_layout, faults);
  CHECK(memory.flips(1, 2) == both);
  CHECK(memory.expected_flips() == doctest::Approx(bytes_layout_cells * (1 - 0.99 * 0.96)));
}

TEST_CASE("faults spare the safe bits and keep to chosen positions") {
  const Layout coded(1, 1000, 8, {.scheme = Protection::Parity, .safe_bits = 2});
  FaultConfig faults = faults_at(0.25);
  FilledMemory everywhere(coded, faults);
  const Cells cells = everywhere.flips(0);
  CHECK(count_where(cells, [](Cell cell) { return cell < 8000 && cell % 8 >= 6; }) == 0);
  CHECK(binomial_z(count_where(cells, [](Cell cell) { return cell >= 8000; }), 1000, 0.25) < 4);
  CHECK(everywhere.expected_flips() == doctest::Approx(7000 * 0.25));

  faults.bit_positions = {1, 7};
  Cells at_bit_one;
  std::copy_if(cells.begin(), cells.end(), std::back_inserter(at_bit_one),
               [](Cell cell) { return cell < 8000 && cell % 8 == 1; });
  CHECK(FilledMemory(coded, faults).flips(0) == at_bit_one);

  faults.bit_positions = {8};
  CHECK_THROWS_AS(FilledMemory(coded, faults), std::invalid_argument);
}

TEST_CASE("a map fails the cells listed at or above the voltage") {
  const Layout layout(2, 20, 8, {});  // Five banks of 64 bits.
  const std::vector<MappedFault> rows{
      {0.59, 0, 1, 2}, {0.59, 0, 1, 10}, {0.57, 0, 1, 2}, {0.57, 4, 3, 15}, {0.57, 5, 0, 0}};
  const auto flips = [&](double voltage_v, MapEffect effect = MapEffect::Flip,
                         bool unpair = false) {
    FaultConfig faults = mapped(rows, {4, 16}, voltage_v);
    faults.map.effect = effect;
    faults.map.unpair = unpair;
    return FilledMemory(layout, faults).flips(0);
  };
  CHECK(flips(0.6).empty());
  CHECK(flips(0.58) == Cells{18, 26});
  CHECK(flips(0.57 + 1e-15) == Cells{18, 26, 319});
  CHECK(flips(0.57, MapEffect::StuckAtZero) == Cells{18, 26});
  CHECK(flips(0.57, MapEffect::StuckAtOne) == Cells{319});
  CHECK(flips(0.57, MapEffect::Flip, true) == Cells{18, 319});
  CHECK_THROWS_AS(FilledMemory(layout, mapped(rows, {3, 16}, 0.5)), std::invalid_argument);
}

TEST_CASE("shuffled banks put a mapped fault anywhere in the model, or outside it") {
  FaultConfig faults = mapped({{0.5, 7, 0, 3}}, {1, 16}, 0.5);
  faults.map.shuffle_banks = true;
  FilledMemory memory(Layout(1, 4, 8, {}), faults);
  Cells cells;
  for (std::uint64_t trial = 0; trial < 800; ++trial) {
    const Cells own = memory.flips(trial);
    CHECK(own.size() <= 1);
    cells.insert(cells.end(), own.begin(), own.end());
  }
  CHECK(count_where(cells, [](Cell cell) { return cell % 16 != 3; }) == 0);
  CHECK(binomial_z(count_where(cells, [](Cell cell) { return cell == 3; }), 800, 0.125) < 4);
  CHECK(binomial_z(count_where(cells, [](Cell cell) { return cell == 19; }), 800, 0.125) < 4);
}

TEST_CASE("a chip has the cells that it had in release 0.1") {
  const Layout layout(3, 2000, 7, {});
  std::uint64_t digest = 0;
  const auto add = [&](Cell cell) { digest = digest * 1'000'003 + cell; };
  std::ranges::for_each(FilledMemory(layout, faults_at(0.01, {FaultKind::Permanent})).flips(5, 9),
                        add);
  for (const double coverage : {0.002, 0.5, 0.9}) {
    Guard(layout, {Protection::BitMask, coverage}, 1).watched(5, 2)->for_each_set(add);
  }
  CHECK(digest == 18217101745423437340U);
}

TEST_CASE("the stream is the one that its version names, on every SIMD target") {
  // Stored results rely on this. If the digest has to change, raise the version with it.
  tests::for_each_simd_target([] {
    std::uint64_t digest = 0;
    for (const double ber : {1e-5, 1e-3, 0.07}) {
      for (const double clustering : {0.0, 2.0}) {
        FaultConfig faults = faults_at(ber, {FaultKind::Transient, FaultKind::Permanent});
        faults.clustering = clustering;
        for (const Cell cell : FilledMemory(Layout(3, 2000, 7, {}), faults).flips(5, 9)) {
          digest = digest * 1'000'003 + cell;
        }
      }
    }
    CHECK(stream_version == 3);
    CHECK(digest == 1665499626497510441U);
  });
}

}  // namespace
}  // namespace hdsim::faultsim::test
