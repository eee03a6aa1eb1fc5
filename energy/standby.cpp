#include "energy/standby.hpp"

#include <algorithm>
#include <cmath>

#include "energy/banks.hpp"
#include "energy/resources.hpp"

namespace hdsim::energy {
namespace {

/// Over that at the nominal voltage and the reference temperature.
double relative_leakage(const Technology& technology, double voltage_v) {
  const double by_voltage =
      technology.leakage_per_v
          ? std::exp(*technology.leakage_per_v * (voltage_v - technology.nominal_v))
          : voltage_v / technology.nominal_v;
  const double heat_k = technology.temperature_c - technology.reference_c;
  return by_voltage *
         (technology.leakage_doubling_k ? std::exp2(heat_k / *technology.leakage_doubling_k) : 1);
}

/// A real macro leaks by its bits, however much periphery it has.
double nominal_leakage_w(const Technology& technology, const Part& part, const Resources& area) {
  const Asic& asic = technology.asic;
  if (!is_in_sram(technology, part.action)) {
    return area.logic_mm2 * asic.logic_leakage_w_per_mm2;
  }
  const double cell_share = sram_bits(asic, part.action) /
                            (sram_bits(asic, part.action) +
                             asic.sram_periphery_rows * static_cast<double>(part.action.bits));
  return area.sram_mm2 > 0 ? area.sram_mm2 * cell_share * asic.sram_leakage_w_per_mm2 : 0;
}

}  // namespace

Standby standby(const Technology& technology, const Voltages& voltages,
                std::span<const Part> parts) {
  if (technology.fabric == Fabric::Fpga) {
    const double watts = technology.fpga.static_w * relative_leakage(technology, voltages.logic_v);
    return {watts, watts, 0};
  }
  const Sleep& sleep = technology.asic.sleep;
  Standby total;
  for (const Part& part : parts) {
    const Resources area = estimate_resources(technology, {&part, 1});
    const double nominal_w = nominal_leakage_w(technology, part, area);
    const double awake_v = supply_v(technology, voltages, part.action);
    const double asleep_v = part.is_retained ? std::min(awake_v, sleep.retention_v) : 0;
    const double awake_w = nominal_w * relative_leakage(technology, awake_v);
    total.awake_w += awake_w;
    total.asleep_w += part.is_retained ? nominal_w * relative_leakage(technology, asleep_v)
                                       : awake_w * sleep.gated_leakage;
    total.wake_j += area.area_mm2() * sleep.rail_nf_per_mm2 * 1e-9 * awake_v * (awake_v - asleep_v);
  }
  return total;
}

}  // namespace hdsim::energy
