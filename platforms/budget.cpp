#include "platforms/budget.hpp"

#include <map>

#include "energy/standby.hpp"
#include "platforms/pricing.hpp"

namespace hdsim::platforms {

std::vector<BlockBudget> budget(const Design& design, const PhaseResult& phase) {
  const energy::Technology& technology = design.platform.technology;
  const std::string chip(name_of(energy::Site::Chip));
  // An FPGA leaks as a whole, and earlier stores do not say whose a part is.
  std::map<std::string, std::vector<Part>> parts_by_module;
  for (const Part& part : parts_of(design)) {
    const bool is_placed = technology.fabric == energy::Fabric::Asic && !part.module.empty();
    parts_by_module[is_placed ? part.module : chip].push_back(part);
  }

  const double time_s = elapsed_s(design, phase);
  const Rest rest = rest_in(design, phase);
  std::map<std::string, BlockBudget> blocks;
  for (const auto& [module, parts] : parts_by_module) {
    const auto [awake_w, asleep_w, wake_j] =
        energy::standby(technology, voltages(design, phase.phase), parts);
    blocks[module] = {.module = module,
                      .area_m2 = energy::estimate_resources(technology, parts).area_mm2() * 1e-6,
                      .leakage_w = awake_w,
                      .sleep_leakage_w = rest.wakes > 0 ? asleep_w : 0,
                      .static_w = awake_w + (asleep_w - awake_w) * rest.asleep_s / time_s,
                      .dynamic_w = wake_j * rest.wakes / time_s};
  }
  for (const energy::Item& item : price(design, phase).items) {
    if (item.site == energy::Site::Chip && item.module != chip) {
      BlockBudget& block = blocks.try_emplace(item.module, BlockBudget{item.module}).first->second;
      block.dynamic_w += item.energy_j() / time_s;
    }
  }

  std::vector<BlockBudget> all;
  all.reserve(blocks.size());
  for (const auto& [module, block] : blocks) {
    all.push_back(block);
  }
  return all;
}

}  // namespace hdsim::platforms
