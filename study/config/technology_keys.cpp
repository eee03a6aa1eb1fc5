#include <algorithm>

#include "study/config/conditions.hpp"

namespace hdsim::study {

template <>
struct Codec<energy::DelayPoint>
    : PairCodec<energy::DelayPoint, &energy::DelayPoint::voltage_v, &energy::DelayPoint::factor> {};

void add_technology_keys(const Section<Point>& study) {
  using energy::Technology;
  const auto technology = study.section("platform", &Point::platform)
                              .section("", &platforms::PlatformConfig::technology)
                              .hardware();
  technology.add("fabric", &Technology::fabric, "Whether the design is a chip or fills an FPGA.");
  technology.add("nominal_v", &Technology::nominal_v, "The supply at which the prices hold.")
      .unit("V")
      .range(0, max_supply_v)
      .positive();
  technology
      .add("delay", &Technology::delay,
           "A table of [volts, factor]: how many times longer a cycle is at each supply.")
      .unit("V")
      .positive()
      .word("none")
      .optional()
      .affects(Stage::Timing)
      .then([](Point& point) {
        std::ranges::sort(point.platform.technology.delay, {}, &energy::DelayPoint::voltage_v);
      });
}

}  // namespace hdsim::study
