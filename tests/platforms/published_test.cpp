// The shipped technologies against published figures, as docs/validation.md sets them out.
#include <array>
#include <string>

#include <doctest/doctest.h>

#include "energy/prices.hpp"
#include "energy/resources.hpp"
#include "energy/standby.hpp"
#include "study/config/study.hpp"

namespace hdsim::tests {
namespace {

energy::Technology technology_of(const std::string& name) {
  return study::parse_study("dataset: isolet\nplatform: {technology: " + name + "}\n", "study.yaml",
                            {{}, HDSIM_SOURCE_DIR "/configs"})
      .point(0)
      .platform.technology;
}

doctest::Approx within(double share, double value) {
  return doctest::Approx(value).epsilon(share).scale(0);
}

TEST_CASE("the laws of fdx22 meet HEEPtimize within a tenth") {
  const energy::Technology fdx22 = technology_of("fdx22");
  const auto energy = [&](const Action& action, double volts) {
    return price_j(fdx22, {volts, volts}, action) / price_j(fdx22, {0.8, 0.8}, action);
  };
  const auto leakage = [&](const Action& action, double volts) {
    const std::array parts{Part{action}};
    return standby(fdx22, {volts, volts}, parts).awake_w /
           standby(fdx22, {0.8, 0.8}, parts).awake_w;
  };
  for (const auto [volts, mhz, dynamic_uw, cpu_leakage_uw, bus_leakage_uw] :
       {std::array{0.5, 122.0, 129.4, 4.59, 7.36},
        {0.65, 347, 229.1, 9.25, 14.77},
        {0.8, 578, 368.4, 18.36, 29.23},
        {0.9, 690, 496.4, 28.91, 45.98}}) {
    CHECK(max_clock_mhz(fdx22, volts).value() == within(0.03, mhz));
    CHECK(energy(actions::add(32), volts) == within(0.04, dynamic_uw / 368.4));
    CHECK(leakage(actions::add(32), volts) == within(0.01, cpu_leakage_uw / 18.36));
    CHECK(leakage(actions::add(32), volts) == within(0.01, bus_leakage_uw / 29.23));
  }
  const Action sram = actions::memory_read(32, 262'144, Supply::Memory);
  CHECK(energy(sram, 0.9) == within(0.05, 695.7 / 525.4));
  CHECK(leakage(sram, 0.9) == within(0.09, 85.57 / 49.58));
  CHECK(!max_clock_mhz(fdx22, 0.39));
}

TEST_CASE("SRAM reads and areas meet IHP's macros, and fdx22's small banks have their shape") {
  const energy::Technology sg13g2 = technology_of("sg13g2");
  const energy::Technology fdx22 = technology_of("fdx22");
  struct Macro {
    std::uint64_t rows;
    std::uint64_t bits;
    double read_pj;
    double um2_per_bit;
  };
  const auto read_pj = [](const energy::Technology& technology, const Action& read) {
    return price_j(technology, {0, 0}, read) * 1e12;
  };
  for (const auto [rows, bits, real_pj, um2_per_bit] : {Macro{64, 64, 39.05, 12.3},
                                                        {256, 64, 49.63, 5.69},
                                                        {1024, 64, 91.83, 4.03},
                                                        {2048, 64, 122.39, 3.75},
                                                        {256, 32, 26.01, 6.04},
                                                        {1024, 32, 48.27, 4.28},
                                                        {8192, 32, 230.35, 3.59}}) {
    const std::array bank{Part{actions::memory_read(bits, rows * bits)}};
    const auto cells = static_cast<double>(rows * bits);
    CHECK(read_pj(sg13g2, bank[0].action) == within(0.14, real_pj));
    CHECK(estimate_resources(sg13g2, bank).sram_mm2 * 1e6 / cells == within(0.14, um2_per_bit));
    CHECK(standby(sg13g2, {1.2, 1.2}, bank).awake_w / cells == within(0.01, 12.1e-12));
    if (rows < 4096) {
      CHECK(read_pj(fdx22, bank[0].action) / read_pj(fdx22, actions::memory_read(64, 4096)) ==
            within(0.2, real_pj / 39.05));
    }
  }
}

TEST_CASE("a bit of latch memory has the area and the leakage of IHP's cells") {
  energy::Technology sg13g2 = technology_of("sg13g2");
  sg13g2.asic.cells = energy::Cells::Latch;
  constexpr std::uint64_t bits = 16'384;
  const std::array bank{Part{actions::memory_read(64, bits)}};
  CHECK(estimate_resources(sg13g2, bank).logic_mm2 * 1e6 / bits == within(0.05, 43.5));
  CHECK(standby(sg13g2, {1.2, 1.2}, bank).awake_w / bits == within(0.11, 524e-12));
}

TEST_CASE("the operations of two published HD chips cost what the manual says") {
  const energy::Technology fdx22 = technology_of("fdx22");
  const auto nj = [&](double count, std::initializer_list<Action> actions) {
    double joules = 0;
    for (const Action& action : actions) {
      joules += count * price_j(fdx22, {0.8, 0.8}, action);
    }
    return joules * 1e9;
  };
  using actions::add, actions::gate, actions::latch, actions::popcount, actions::select;
  // Menon et al.: the item vector's next state, its binding, and a counter of 6 bits.
  CHECK(nj(214 * 2000, {gate(2), add(6), latch(7)}) == within(0.01, 7.77));

  // Cuyckens et al.: 64 channels, 1,024 dimensions and 256 steps.
  constexpr double steps = 1024 * 256;
  CHECK(nj(64 * steps, {gate(1)}) == within(0.01, 4.48));
  CHECK(nj(64 * steps, {popcount(1)}) == within(0.01, 30.2));
  CHECK(nj(steps, {add(5), latch(5)}) == within(0.01, 3.46));
  CHECK(nj(2 * 1024, {select(1, 2), gate(1), popcount(1)}) == within(0.01, 0.00527));
}

}  // namespace
}  // namespace hdsim::tests
