#include "faultsim/floorplan.hpp"

#include <cmath>
#include <map>
#include <set>

#include <doctest/doctest.h>

#include "faultsim/defects.hpp"
#include "faultsim/fault_source.hpp"
#include "faultsim/upsets.hpp"
#include "tests/faultsim/fixtures.hpp"
#include "tests/faultsim/plain_floorplan.hpp"

namespace hdsim::faultsim::test {
namespace {

struct Spot {
  std::size_t bank = 0;
  std::size_t row = 0;
  std::size_t column = 0;
};

std::map<Cell, Spot> spots_of(const Layout& layout, const Banks& banks) {
  std::map<Cell, Spot> spots;
  const std::vector<PlainBank> plain = plain_banks(layout, banks);
  for (std::size_t bank = 0; bank < plain.size(); ++bank) {
    for (std::size_t place = 0; place < plain[bank].size() * banks.row_bits; ++place) {
      const Spot spot{bank, place / banks.row_bits, place % banks.row_bits};
      if (const std::optional<Cell>& cell = plain[bank][spot.row][spot.column]) {
        spots[*cell] = spot;
      }
    }
  }
  return spots;
}

TEST_CASE("every stored bit has the place that laying them out one by one gives it") {
  RandomStream random(1, "floorplans");
  for (int design = 0; design < 300; ++design) {
    const ProtectionConfig protection{.scheme = static_cast<Protection>(random.below(5)),
                                      .ecc_bits = static_cast<int>(random.below(70))};
    const Layout layout(1 + random.below(3), 1 + random.below(70),
                        1 + static_cast<unsigned>(random.below(9)), protection);
    const Banks banks{.count = 1 + random.below(6),
                      .row_bits = 1 + random.below(80),
                      .packing = static_cast<Packing>(random.below(2)),
                      .interleave = 1 + random.below(5)};
    const Floorplan floorplan(layout, banks);
    PlainRow expected;
    for (const PlainBank& bank : plain_banks(layout, banks)) {
      REQUIRE(bank.size() == floorplan.bank_rows());
      for (const PlainRow& row : bank) {
        expected.insert(expected.end(), row.begin(), row.end());
      }
    }
    PlainRow found;
    for (Place place = 0; place < floorplan.places(); ++place) {
      found.push_back(floorplan.cell_at(place));
    }
    INFO("design ", design);
    CHECK((found == expected));
  }
}

TEST_CASE("a defect is a whole cell, row or column of one bank") {
  // Each class is 12 rows of 16 bits, so each of the 4 banks has 9 rows.
  const Layout layout(3, 24, 8, {});
  const Banks banks{.count = 4, .row_bits = 16};
  const std::map<Cell, Spot> spots = spots_of(layout, banks);
  std::set<std::size_t> banks_hit;
  for (std::uint64_t trial = 0; trial < 40; ++trial) {
    const auto lines = [&](DefectShape shape, std::size_t Spot::*along, std::size_t cells) {
      std::set<std::pair<std::size_t, std::size_t>> distinct;
      const auto drawn = draw_defects({layout, banks}, {shape, 3}, {1, "defects", {trial}});
      CHECK(drawn.size() == cells);
      for (const MappedCell& fault : drawn) {
        distinct.emplace(spots.at(fault.cell).bank, spots.at(fault.cell).*along);
        banks_hit.insert(spots.at(fault.cell).bank);
      }
      return distinct.size();
    };
    CHECK(lines(DefectShape::Cell, &Spot::row, 3) <= 3);
    CHECK(lines(DefectShape::Row, &Spot::row, 48) == 3);
    CHECK(lines(DefectShape::Column, &Spot::column, 27) == 3);
  }
  CHECK(banks_hit.size() == 4);
  CHECK(draw_defects({layout, banks}, {DefectShape::Row, 1000}, {1, ""}).size() == layout.cells());
}

TEST_CASE("a strike inverts neighbours in a row, and strikes come at their rate") {
  const Layout layout(3, 240, 8, {.scheme = Protection::Secded});
  const Banks banks{.count = 4, .row_bits = 40, .interleave = 3};
  const std::map<Cell, Spot> spots = spots_of(layout, banks);
  const UpsetConfig upset{.bits = 3, .rate_per_bit_s = 1e-6, .scrub_s = 200};
  constexpr double trials = 4000;
  double cells = 0;
  std::size_t lone_strikes = 0;
  for (std::uint64_t trial = 0; static_cast<double>(trial) < trials; ++trial) {
    const auto drawn = draw_upsets({layout, banks}, upset, {1, "upsets", {trial}});
    cells += static_cast<double>(drawn.size());
    if (drawn.size() == 3) {
      const Spot first = spots.at(drawn.front().cell);
      const Spot last = spots.at(drawn.back().cell);
      ++lone_strikes;
      CHECK(std::tuple(last.bank, last.row, last.column) ==
            std::tuple(first.bank, first.row, first.column + 2));
    }
  }
  CHECK(lone_strikes > 500);
  // 9,360 bits are struck at 1e-6 a second for half of 200 s, three cells at a time.
  CHECK(cells / trials == doctest::Approx(2.808).epsilon(0.04));
  CHECK(upset_share({layout, banks}, upset) * 9360 == doctest::Approx(2.808).epsilon(0.001));
}

TEST_CASE("faults cluster by the banks that the memory is built from") {
  const Layout layout(3, 2000, 8, {});
  const Banks banks{.count = 8, .row_bits = 32};
  const std::map<Cell, Spot> spots = spots_of(layout, banks);
  const std::vector<BitString> memory(3, BitString(layout.stored_bits()));
  for (const FaultKind kind : {FaultKind::Transient, FaultKind::Permanent}) {
    FaultConfig faults = faults_at(0.002, {kind});
    faults.clustering = 4;
    FaultSource source(layout, faults, 1, banks);
    double clean_banks = 0;
    double flips = 0;
    for (std::uint64_t trial = 0; trial < 300; ++trial) {
      std::vector<Cell> cells = source.lasting_cells(trial, memory);
      std::ranges::copy(source.transient_cells(trial, 0, memory), std::back_inserter(cells));
      flips += static_cast<double>(cells.size());
      std::set<std::size_t> hit;
      for (const Cell cell : cells) {
        hit.insert(spots.at(cell).bank);
      }
      clean_banks += static_cast<double>(8 - hit.size());
    }
    // A bank expects 12 faults, so it is clean with (1 + 4 * 12)^(-1/4).
    CHECK(binomial_z(clean_banks, 2400, 0.378) < 4);
    CHECK(std::abs(flips - 2400 * 12) < 4 * std::sqrt(2400 * (12 + 4 * 12 * 12)));
    CHECK(source.expected_flips(memory).value_or(0) == doctest::Approx(8 * 12));
  }
}

}  // namespace
}  // namespace hdsim::faultsim::test
