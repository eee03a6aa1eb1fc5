#include "energy/banks.hpp"

#include <array>
#include <cmath>

#include <doctest/doctest.h>

#include "energy/bill.hpp"
#include "energy/resources.hpp"
#include "energy/standby.hpp"
#include "tests/energy/made_up.hpp"

namespace hdsim::energy {
namespace {

using doctest::Approx;

Technology with_small_memories() {
  Technology technology = made_up(Fabric::Asic);
  technology.flip_flop_input_pj = 1;
  Asic& asic = technology.asic;
  asic.sram_read.floor_share = 0.25;
  asic.sram_least_rows = 64;
  asic.sram_periphery_rows = 136;
  asic.latch_um2 = 4;
  asic.cell_um2.select = 1;
  asic.level_shift_pj = 3;
  asic.level_shift_um2 = 7;
  return technology;
}

Action bank_of(std::uint64_t rows, Supply supply = Supply::Memory) {
  return actions::memory_read(64, 64 * rows, supply);
}

double um2_of(const Technology& technology, const Action& bank) {
  const std::array parts{Part{bank}};
  return estimate_resources(technology, parts).area_mm2() * 1e6;
}

TEST_CASE("a small SRAM has a floor, a least size and a periphery") {
  const Technology technology = with_small_memories();
  const auto pj = [&](std::uint64_t rows) {
    return price_j(technology, at_nominal, bank_of(rows)) * 1e12;
  };
  CHECK(pj(4096) == Approx(4));
  CHECK(pj(1024) == Approx(1 + 3.0 / 2));
  CHECK(pj(64) == Approx(1 + 3.0 / 8));
  CHECK(pj(8) == Approx(pj(64)));
  CHECK(um2_of(technology, bank_of(8)) == Approx(64 * 200 * 0.5));
  CHECK(um2_of(technology, bank_of(864)) == Approx(64 * 1000 * 0.5));
  const std::array parts{Part{bank_of(8)}};
  CHECK(standby(technology, at_nominal, parts).awake_w * 1e6 == Approx(64 * 64 * 0.5 * 2));
}

TEST_CASE("a memory of standard cells is logic") {
  Technology technology = with_small_memories();
  technology.energy_exponent = 3;
  technology.asic.cells = Cells::Latch;
  const double latches_um2 = 8 * (64 * 4 + 10) + 7 * 64;
  CHECK(um2_of(technology, bank_of(8)) == Approx(latches_um2));
  CHECK(price_j(technology, {0.8, 0.4}, bank_of(8)) * 1e12 == Approx(64 * (17 + 3 * 13) / 8.0));
  CHECK(price_j(technology, at_nominal, actions::memory_write(64, 512)) * 1e12 ==
        Approx(64 * (17 + 7)));
  const std::array parts{Part{bank_of(8)}};
  CHECK(standby(technology, at_nominal, parts).awake_w * 1e6 == Approx(3 * latches_um2));
  technology.asic.cells = Cells::FlipFlop;
  CHECK(um2_of(technology, bank_of(8)) == Approx(latches_um2 + 8 * 64 * 6));
}

TEST_CASE("a buffer is of latches on the logic's supply, until SRAM is smaller") {
  const Technology technology = with_small_memories();
  CHECK(supply_v(technology, {0.5, 0.4}, bank_of(19, Supply::Logic)) == 0.5);
  CHECK(supply_v(technology, {0.5, 0.4}, bank_of(20, Supply::Logic)) == 0.8);
  CHECK(um2_of(technology, bank_of(20, Supply::Logic)) == Approx(6400));
}

TEST_CASE("only bits that go up to a higher supply pass a level shifter") {
  const Technology technology = with_small_memories();
  const std::array modules{ModuleActivity{
      .module = "memory",
      .actions = {{"read", bank_of(256), 1},
                  {"write", actions::memory_write(64, std::uint64_t{64} * 256, Supply::Memory), 1}},
      .role = Role::Memory}};
  const auto shifted_pj = [&](const Voltages& voltages) {
    Bill bill;
    bill.add_actions(technology, voltages, modules);
    CHECK(bill.memory_j == bill.joules_by_module()["memory"]);
    return bill.joules_by_module()[level_shifters_module] * 1e12;
  };
  CHECK(shifted_pj({0.4, 0.4}) == 0);
  CHECK(shifted_pj({0.8, 0.4}) == Approx(64 * 3));
  CHECK(shifted_pj({0.2, 0.4}) == Approx((8 + 8 + 64) * 3 / 4.0));

  const auto added_um2 = [&](const Voltages& voltages) {
    const auto parts = with_level_shifters(technology, voltages, {{bank_of(256), 2}});
    return estimate_resources(technology, parts).logic_mm2 * 1e6;
  };
  CHECK(added_um2({0.4, 0.4}) == 0);
  CHECK(added_um2({0.8, 0.4}) == Approx(2 * 64 * 7));
  CHECK(added_um2({0.2, 0.4}) == Approx(2 * 72 * 7));
}

TEST_CASE("sleep gates the logic, and lowers what is retained") {
  Technology technology = made_up(Fabric::Asic);
  technology.leakage_per_v = std::log(2.0) / 0.1;
  technology.leakage_doubling_k = 10;
  technology.temperature_c = 45;
  technology.asic.sleep = {.gated_leakage = 0.1, .retention_v = 0.5, .rail_nf_per_mm2 = 2};
  // Each is 1 mm2. At nominal voltage and 25 C they leak 3 and 2 W.
  const std::array parts{Part{actions::add(10'000)}, Part{bank_of(31'250), 1, "memory", true}};
  const Standby high = standby(technology, {0.7, 0.6}, parts);
  CHECK(high.awake_w == Approx(4 * (3.0 / 2 + 2.0 / 4)));
  CHECK(high.asleep_w == Approx(4 * (0.3 / 2 + 2.0 / 8)));
  CHECK(high.wake_j * 1e9 == Approx(2 * (0.7 * 0.7 + 0.6 * 0.1)));
  // Sleep never raises a supply.
  CHECK(standby(technology, {0.7, 0.4}, parts).asleep_w == Approx(4 * (0.3 / 2 + 2.0 / 16)));
}

}  // namespace
}  // namespace hdsim::energy
