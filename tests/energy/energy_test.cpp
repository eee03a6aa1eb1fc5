#include <array>
#include <cmath>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include "energy/prices.hpp"
#include "energy/resources.hpp"
#include "energy/standby.hpp"
#include "tests/energy/made_up.hpp"

namespace hdsim::energy {
namespace {

using doctest::Approx;

constexpr std::uint64_t bits_in_32_kib = 262'144;

double pj(const Action& action, Fabric fabric = Fabric::Asic, Voltages voltages = at_nominal) {
  return price_j(made_up(fabric), voltages, action) * 1e12;
}

Resources resources_of(Fabric fabric, const std::vector<Part>& parts) {
  return estimate_resources(made_up(fabric), parts);
}

TEST_CASE("logic is priced by its cells") {
  CHECK(pj(actions::add(10)) == Approx(20));
  CHECK(pj(actions::compare(10)) == Approx(30));
  CHECK(pj(actions::multiply(10, 4)) == Approx(200));
  CHECK(pj(actions::square(4)) == Approx(50));
  CHECK(pj(actions::gate(10)) == Approx(70));
  CHECK(pj(actions::popcount(10)) == Approx(110));
  CHECK(pj(actions::select(10, 4)) == Approx(390));
  CHECK(pj(actions::latch(10)) == Approx(170));
  CHECK(pj(actions::wire(10)) == Approx(190));
}

TEST_CASE("an SRAM access grows with the bank and the port") {
  CHECK(pj(actions::memory_read(64, bits_in_32_kib)) == Approx(4));
  CHECK(pj(actions::memory_read(128, 9 * bits_in_32_kib)) == Approx(4 * 2 * 3));
  CHECK(pj(actions::memory_write(256, 3 * bits_in_32_kib)) == Approx(6 * 2 * 3));
}

TEST_CASE("an FPGA prices block RAM by the port and wide products by the DSP slice") {
  CHECK(pj(actions::memory_read(36, 1 << 20), Fabric::Fpga) == Approx(20));
  CHECK(pj(actions::memory_write(73, 1000), Fabric::Fpga) == Approx(90));
  CHECK(pj(actions::multiply(2, 32), Fabric::Fpga) == Approx(5 * 2 * 32));
  CHECK(pj(actions::multiply(8, 10), Fabric::Fpga) == Approx(5 * 8 * 10));
  CHECK(pj(actions::multiply(8, 32), Fabric::Fpga) == Approx(8));
  CHECK(pj(actions::multiply(18, 25), Fabric::Fpga) == Approx(4));
  CHECK(pj(actions::multiply(32, 11), Fabric::Fpga) == Approx(8));
  CHECK(pj(actions::square(32), Fabric::Fpga) == Approx(16));
}

TEST_CASE("dynamic energy goes with the square of its own rail's voltage") {
  constexpr Voltages lowered{.logic_v = 0.4, .memory_v = 0.2};
  const auto read = [](Supply supply, bool razor) {
    return actions::memory_read(64, bits_in_32_kib, supply, razor);
  };
  CHECK(pj(actions::add(10), Fabric::Asic, lowered) == Approx(20.0 / 4));
  CHECK(pj(read(Supply::Memory, false), Fabric::Asic, lowered) == Approx(4.0 / 16));
  CHECK(pj(read(Supply::Memory, true), Fabric::Asic, lowered) == Approx(1.128 * 4 / 16));
  CHECK(pj(read(Supply::Nominal, false), Fabric::Asic, lowered) == Approx(4));
}

TEST_CASE("DDR3 energy follows from the IDD currents") {
  const auto command = [](Operation operation, std::uint64_t duration_ps) {
    return pj(actions::ddr(operation, 64, duration_ps), Fabric::Asic, {0.4, 0.4});
  };
  CHECK(command(Operation::DdrActivate, 35'000) + command(Operation::DdrPrecharge, 13'750) ==
        Approx(14'625));
  CHECK(command(Operation::DdrRead, 5'000) == Approx(5'700 + 1'656));
  CHECK(command(Operation::DdrWrite, 5'000) == Approx(6'000 + 8'480));
  CHECK(site_of(actions::ddr(Operation::DdrRead, 64, 1)) == Site::Ddr);

  const auto [standby, refresh, interface] = ddr_background(made_up(Fabric::Asic), 64, 88.0 / 6240);
  CHECK(standby.watts == Approx(0.540));
  CHECK(refresh.watts == Approx(165e-9 / 7.8e-6));
  CHECK(interface.watts == Approx(2.4));
  CHECK(interface.site == Site::DdrInterface);
}

TEST_CASE("an ASIC's area and leakage add up over its parts") {
  const std::vector<Part> parts{{actions::add(10), 1000},
                                {actions::latch(100), 1000},
                                {actions::memory_read(64, 1'000'000, Supply::Memory, true), 4}};
  const Resources area = resources_of(Fabric::Asic, parts);
  CHECK(area.logic_mm2 == Approx(2));
  CHECK(area.sram_mm2 == Approx(3));
  CHECK(shortfalls(made_up(Fabric::Asic), area).empty());
  CHECK(standby(made_up(Fabric::Asic), {0.8, 0.4}, parts).awake_w == Approx(2 * 3 + 3 * 2 * 0.5));
  CHECK(standby(made_up(Fabric::Fpga), at_nominal, parts).awake_w == Approx(0.2));
}

TEST_CASE("a bank takes the block-RAM shape that wastes least") {
  const auto tiles = [](std::uint64_t words, std::uint64_t bits) {
    return resources_of(Fabric::Fpga, {{actions::memory_read(bits, words * bits)}}).bram36;
  };
  CHECK(tiles(512, 72) == 1);
  CHECK(tiles(513, 72) == 2);
  CHECK(tiles(32'768, 1) == 1);
  CHECK(tiles(9, 1000) == 14);
  CHECK(tiles(260'000, 32) == 254);
}

TEST_CASE("a shallow bank is built from LUTs, unless its supply can be lowered") {
  const Action buffer = actions::memory_read(100, 800);
  CHECK(resources_of(Fabric::Fpga, {{buffer, 2}}).luts == 200);
  CHECK(resources_of(Fabric::Fpga, {{buffer, 2}}).bram36 == 0);
  CHECK(pj(buffer, Fabric::Fpga) == Approx(25));
  CHECK(resources_of(Fabric::Fpga, {{actions::memory_read(100, 800, Supply::Memory)}}).bram36 == 2);
}

TEST_CASE("a design that does not fit names the resource and the amounts") {
  const Resources needed = resources_of(
      Fabric::Fpga, {{actions::square(32), 3}, {actions::multiply(4, 4), 10}, {actions::add(20)}});
  CHECK(needed.luts == 100);
  CHECK(shortfalls(made_up(Fabric::Fpga), needed) ==
        std::vector<std::string>{"needs 12 DSP slices, the device has 10"});
}

TEST_CASE("delay is interpolated in the logarithm and held beyond the table") {
  Technology technology;
  CHECK(slowdown(technology, 0.3) == 1);
  technology.delay = {{0.4, 16}, {0.8, 1}};
  CHECK(slowdown(technology, 0.6) == Approx(4));
  CHECK(slowdown(technology, 0.3) == 16);
  CHECK(slowdown(technology, 0.9) == 1);
}

TEST_CASE("activity, glitches and a technology's own laws move a price") {
  Technology technology = made_up(Fabric::Asic);
  const auto pj = [&](const Action& action, double logic_v = 0.8) {
    return price_j(technology, {logic_v, 0.8}, action) * 1e12;
  };
  CHECK(pj(actions::mask(2)) == Approx(2 * 7));  // As a gate, unless it has a price.
  technology.cell_pj.mask = 1;
  technology.glitch = 0.5;
  technology.clock_pj = 13;
  CHECK(pj(actions::mask(2)) == Approx(2));
  CHECK(pj(actions::add(10).switching(0.5).after(4)) == Approx(20 * 0.5 * 3));
  CHECK(pj(actions::latch(10).switching(0.25)) == Approx(10 * (13 + 1)));

  technology.energy_exponent = 3;
  technology.leakage_per_v = std::log(10.0) / 0.4;
  CHECK(pj(actions::add(4), 0.4) == Approx(1));
  const std::array parts{Part{actions::add(10'000)}};  // 1 mm2
  CHECK(standby(technology, {0.4, 0.8}, parts).awake_w == Approx(0.3));
}

TEST_CASE("the longest path lowers the top clock, and follows the voltage as the table does") {
  Technology technology = made_up(Fabric::Asic);
  technology.max_clock = {{0.4, 100}, {0.8, 400}};
  technology.paths = {
      .register_ns = 1, .gate_ns = 0.1, .select_ns = 0.2, .carry_ns = 0.3, .sum_ns = 0.5};
  const std::array paths{Path{.gates = 10}, Path{1, 1, 9, 2}};
  CHECK(critical_path_s(technology, 0.8, paths) * 1e9 == Approx(5));
  CHECK(max_clock_mhz(technology, 0.8, paths).value() == Approx(200));
  CHECK(max_clock_mhz(technology, 0.4, paths).value() == Approx(50));
  CHECK(max_clock_mhz(technology, 0.8, std::span(paths).first(1)).value() == Approx(400));
  CHECK(!max_clock_mhz(technology, 0.3, paths));
}

}  // namespace
}  // namespace hdsim::energy
