#include <cstdint>
#include <functional>
#include <stdexcept>
#include <utility>

#include <doctest/doctest.h>

#include "energy/bill.hpp"
#include "study/presets/load_preset.hpp"
#include "tests/models/accelerator/register_rig.hpp"

namespace hdsim::tests {
namespace {

using faultsim::Protection;

/// No faults from 0.6 V up, and one in a hundred at 0.5 V.
faultsim::ErrorCurve steep_curve() {
  faultsim::ErrorCurve curve;
  curve.points = {{0.5, 0.01}, {0.6, 0}};
  curve.crash_v = 0.45;
  return curve;
}

void with_supply(Protection protection, const std::function<void(RegisterRig&)>& program) {
  at_several_quanta([&] {
    RegisterRig rig("rig", {}, protection);
    rig.accelerator.set_error_curve(steep_curve());
    run_script([&] { program(rig); });
  });
}

void settle_at(RegisterRig& rig, std::uint32_t millivolts) {
  rig.write(Register::Supply, millivolts);
  while (rig.read(Register::SupplyNow) != millivolts) {
  }
}

/// The flips of so many queries from the number `first` on.
faultsim::FlipCounts flips_of(RegisterRig& rig, std::uint32_t first, std::uint32_t count) {
  rig.write(Register::First, first);
  rig.execute(Command::Infer, count, option::encoded);
  return rig.accelerator.datapath().take_flips();
}

TEST_CASE("the supply takes its settling time, and refuses what it cannot give") {
  with_supply(Protection::None, [](RegisterRig& rig) {
    CHECK(rig.read(Register::Supply) == 800);
    rig.write(Register::Supply, 500);
    CHECK((rig.read(Register::Status) & status::supply_moving) != 0);
    // A microsecond is 173 cycles, and an access takes 2.
    for (int access = 2; access <= 86; ++access) {
      CHECK(rig.read(Register::SupplyNow) == 800);
    }
    CHECK(rig.read(Register::SupplyNow) == 500);
    CHECK(rig.read(Register::Status) == 0);

    for (const std::uint32_t impossible : {0U, 440U, 801U}) {
      rig.write(Register::Supply, impossible);
      CHECK(rig.read(Register::Status) == status::refused);
      CHECK(rig.read(Register::Supply) == 500);
      rig.write(Register::Acknowledge, status::refused);
    }
    CHECK_THROWS_AS(rig.accelerator.set_supply(0.44), std::invalid_argument);
  });
}

TEST_CASE("a change in the middle of a command strikes the same queries at any quantum") {
  for (const bool by_register : {true, false}) {
    with_supply(Protection::None, [&](RegisterRig& rig) {
      rig.start(Command::Infer, 100, option::encoded);
      rig.delay += sc_core::sc_time(8, sc_core::SC_US);
      if (by_register) {
        rig.write(Register::Supply, 500);
      } else {
        rig.synchronise();
        rig.accelerator.set_supply(0.5);
      }
      const sc_core::sc_time settled =
          sc_core::sc_time_stamp() + sc_core::sc_time(1, sc_core::SC_US);
      rig.finish();
      const std::uint64_t flips = rig.accelerator.datapath().take_flips().total();

      // The search is the slowest stage, so each query begins as the one before it is answered.
      const auto& answered = rig.accelerator.prediction_times();
      const auto spared = static_cast<std::uint32_t>(std::ranges::upper_bound(answered, settled) -
                                                     answered.begin() + 1);
      CHECK(spared == 41);
      CHECK(flips == flips_of(rig, spared, 100 - spared).total());
      CHECK(flips > 1000);
    });
  }
}

TEST_CASE("each counter has what the guard did with the flips") {
  for (const Protection protection : {Protection::BitMask, Protection::Secded}) {
    with_supply(protection, [&](RegisterRig& rig) {
      settle_at(rig, 500);
      const faultsim::FlipCounts flips = flips_of(rig, 0, 20);
      CHECK(flips.masked + std::min(flips.corrected, flips.detected) > 0);
      CHECK(rig.read(Register::Masked) == flips.masked);
      CHECK(rig.read(Register::Corrected) == flips.corrected);
      CHECK(rig.read(Register::Detected) == flips.detected);
      rig.write(Register::Masked, UINT32_MAX - 1);
      flips_of(rig, 0, 1);
      CHECK(rig.read(Register::Masked) == UINT32_MAX - (flips.masked > 0 ? 0 : 1));
    });
  }
}

TEST_CASE("a counter at its limit interrupts a command at the same query at any quantum") {
  with_supply(Protection::BitMask, [](RegisterRig& rig) {
    settle_at(rig, 500);
    const auto limit = static_cast<std::uint32_t>(flips_of(rig, 0, 7).masked);
    rig.write(Register::Masked, 0);
    rig.write(Register::MaskedLimit, limit);
    rig.write(Register::First, 0);
    rig.start(Command::Infer, 50, option::encoded);
    rig.write(Register::InterruptEnable, HDSIM_INTERRUPT_AT_LIMIT);
    rig.synchronise();
    sc_core::wait(rig.interrupt.posedge_event());
    CHECK(rig.read(Register::Masked) == limit);
    CHECK(rig.read(Register::Status) == (status::busy | status::at_limit));
    rig.write(Register::Masked, 0);
    CHECK(rig.read(Register::Status) == status::busy);
    rig.synchronise();
    CHECK(!rig.interrupt.read());
  });
}

TEST_CASE("a run at two voltages costs the sum of its parts") {
  energy::Technology technology = study::load_preset("fdx22").technology;
  technology.asic.level_shift_um2 = 0;  // They would leak more than so small a memory saves.
  with_supply(Protection::BitMask, [&](RegisterRig& rig) {
    const auto bill = [&] { return energy::price(technology, rig.accelerator.take_usage()); };
    flips_of(rig, 0, 1);
    bill();
    flips_of(rig, 0, 100);
    const energy::Bill nominal = bill();

    rig.start(Command::Infer, 100, option::encoded);
    rig.delay += sc_core::sc_time(8, sc_core::SC_US);
    rig.write(Register::Supply, 500);
    const sc_core::sc_time settled = sc_core::sc_time_stamp() + sc_core::sc_time(1, sc_core::SC_US);
    rig.finish();
    const auto& answered = rig.accelerator.prediction_times();
    const double high =
        static_cast<double>(std::ranges::upper_bound(answered, settled) - answered.begin() + 1) /
        100;
    const Usage usage = rig.accelerator.take_usage();
    const energy::Bill mixed = energy::price(technology, usage);

    flips_of(rig, 0, 100);
    const energy::Bill low = bill();
    const auto near = [](double value) { return doctest::Approx(value).epsilon(1e-9).scale(0); };
    CHECK(low.memory_j == near(nominal.memory_j * 0.25 / 0.64));
    CHECK(mixed.memory_j == near(high * nominal.memory_j + (1 - high) * low.memory_j));
    CHECK(mixed.joules_by_module().at("search") == near(low.joules_by_module().at("search")));
    REQUIRE(usage.periods.size() == 2);
    CHECK(mixed.static_j == near(nominal.items.back().price * usage.periods[0].time_s +
                                 low.items.back().price * usage.periods[1].time_s));
    CHECK(low.items.back().price < nominal.items.back().price);
  });
}

}  // namespace
}  // namespace hdsim::tests
