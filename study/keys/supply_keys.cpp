#include <algorithm>

#include "study/keys/provisos.hpp"

namespace hdsim::study {
namespace {

using energy::Technology;
using platforms::PlatformConfig;

constexpr double least_temperature_c = -55;
constexpr double most_temperature_c = 150;

constexpr Proviso with_speed_law{[](const Point& point) {
                                   const Technology& technology = point.platform.technology;
                                   return technology.max_clock.empty() && technology.limits_clock();
                                 },
                                 "with a law of speed and without platform.max_clock"};
constexpr Proviso with_sleep{
    [](const Point& point) { return point.platform.idle == platforms::Idle::Sleep; },
    "with platform.idle: sleep"};

void add_speed_keys(const Section<Technology>& technology) {
  using Law = energy::SpeedLaw;
  technology
      .add("delay", &Technology::delay,
           "A table of [volts, factor]: how many times longer a cycle is at each supply.")
      .unit("V")
      .positive()
      .word("none")
      .optional()
      .affects(Stage::Timing)
      .also_affects(Stage::FaultDraw, only::searches_voltage)
      .then([](Point& point) {
        std::ranges::sort(point.platform.technology.delay, {}, &energy::DelayPoint::voltage_v);
      });

  const auto clocked = technology.also_affects(Stage::Timing, only::voltage_sets_clock);
  const auto law = clocked.section("speed", &Technology::speed).when(with_speed_law);
  law.add("scale_mhz", &Law::scale_mhz,
          "The logic's top clock is scale_mhz * overdrive^alpha / volts.")
      .unit("MHz")
      .positive();
  law.add("threshold_v", &Law::threshold_v, "The overdrive is the supply less this.").volts();
  law.add("alpha", &Law::alpha, "The exponent in that formula.").range(1, 3);
  law.add("softness_v", &Law::softness_v, "Over how many volts the overdrive is rounded off at 0.")
      .volts()
      .positive();
  law.add("least_v", &Law::least_v, "The least supply of standard cells.").volts().positive();
  law.add("most_v", &Law::most_v, "A higher supply makes them no faster.").volts().positive();
  law.forbid({"platform.speed.least_v", "platform.speed.most_v"},
             "platform.speed.least_v is above platform.speed.most_v", [](const Point& point) {
               return point.platform.technology.speed.least_v >
                      point.platform.technology.speed.most_v;
             });
  clocked
      .add("max_clock", &Technology::max_clock,
           "A table of [volts, MHz] in place of that law, from the logic's least supply up. Given "
           "as none, any clock is met at nominal voltage.")
      .unit("V")
      .positive()
      .word("none")
      .optional()
      .then([](Point& point) {
        point.platform.technology.speed = {};
        std::ranges::sort(point.platform.technology.max_clock, {}, &energy::ClockPoint::voltage_v);
      });
}

void add_law_keys(const Section<Technology>& technology) {
  technology.add("temperature_c", &Technology::temperature_c, "The chip's temperature.")
      .unit("C")
      .range(least_temperature_c, most_temperature_c)
      .optional();
  const auto prices = technology.named("prices");
  prices.add("reference_c", &Technology::reference_c, "The temperature at which the prices hold.")
      .unit("C")
      .range(least_temperature_c, most_temperature_c)
      .optional();
  prices
      .add("leakage_doubling_k", &Technology::leakage_doubling_k,
           "The rise in temperature that doubles the leakage.")
      .unit("K")
      .at_least(1)
      .word("none")
      .optional();
  prices.forbid({"platform.temperature_c", "platform.prices.reference_c"},
                "the technology does not say how leakage follows the temperature; give "
                "platform.prices.leakage_doubling_k",
                [](const Point& point) {
                  const Technology& given = point.platform.technology;
                  return given.temperature_c != given.reference_c && !given.leakage_doubling_k;
                });
  prices
      .add("leakage_per_v", &Technology::leakage_per_v,
           "Leakage power goes with exp(leakage_per_v * volts); with none, with the voltage.")
      .unit("/V")
      .range(-100, 100)
      .word("none")
      .optional();
  prices
      .add("energy_exponent", &Technology::energy_exponent,
           "Dynamic energy goes with the voltage to this power.")
      .range(0, 10)
      .optional();
  prices.section("", &Technology::asic)
      .add("sram_energy_exponent", &energy::Asic::sram_energy_exponent, "The same, of SRAM.")
      .range(0, 10)
      .when(only::on_an_asic)
      .optional();
}

void add_sleep_keys(const Section<PlatformConfig>& platform) {
  using energy::Sleep;
  const auto paced = platform.when(only::with_rate);
  paced.add("idle", &PlatformConfig::idle, "What the chip does while it waits for a query.")
      .affects(Stage::Timing)
      .optional();
  paced.forbid(
      {"platform.idle"}, "an FPGA cannot sleep, so platform.idle must be awake",
      [](const Point& point) { return with_sleep.holds(point) && !only::on_an_asic.holds(point); });
  const auto sleep = paced.section("", &PlatformConfig::technology)
                         .section("", &Technology::asic)
                         .section("sleep", &energy::Asic::sleep)
                         .conditions()
                         .when(only::on_an_asic)
                         .when(with_sleep);
  sleep
      .add("gated_leakage", &Sleep::gated_leakage,
           "The share of its leakage that sleeping logic keeps.")
      .range(0, 1);
  sleep.add("retention_v", &Sleep::retention_v, "The supply that keeps the model and the settings.")
      .volts()
      .positive();
  sleep.add("wake_s", &Sleep::wake_s, "From a query's arrival until a sleeping chip can take it.")
      .unit("s")
      .range(0, 1)
      .affects(Stage::Timing);
  sleep.add("rail_nf_per_mm2", &Sleep::rail_nf_per_mm2, "The capacitance that waking recharges.")
      .unit("nF/mm2");
}

}  // namespace

void add_supply_keys(const Section<Point>& study) {
  const auto platform = study.section("platform", &Point::platform).hardware();
  const auto technology = platform.section("", &PlatformConfig::technology).conditions();
  technology.add("nominal_v", &Technology::nominal_v, "The supply at which the prices hold.")
      .volts()
      .positive()
      .also_affects(Stage::Timing, only::voltage_sets_clock);
  add_speed_keys(technology);
  add_law_keys(technology);
  add_sleep_keys(platform);
}

}  // namespace hdsim::study
