#pragma once

#include <array>
#include <string_view>

#include "core/action.hpp"
#include "core/named.hpp"
#include "energy/technology.hpp"

namespace hdsim::energy {

/// Where energy is spent, so that a total can be given with and without each place.
enum class Site { Chip, DdrInterface, Ddr };

constexpr auto names(Site) { return in_order<Site>("chip", "ddr-interface", "ddr"); }

[[nodiscard]] Site site_of(const Action& action);

/// The dynamic energy of doing `action` once, in joules.
[[nodiscard]] double price_j(const Technology& technology, const Voltages& voltages,
                             const Action& action);

/// Power that is drawn whether or not there is work. Times seconds, it is static energy.
struct StaticPower {
  std::string_view name;
  Site site = Site::Chip;
  double watts = 0;
};

/// The standby, refresh and interface power of a DDR3 module `bus_bits` wide that spends the
/// fraction `refresh_duty` of its time refreshing.
[[nodiscard]] std::array<StaticPower, 3> ddr_background(const Technology& technology,
                                                        std::uint64_t bus_bits,
                                                        double refresh_duty);

}  // namespace hdsim::energy
