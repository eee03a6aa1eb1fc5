#include "study/sign_off/platform_blocks.hpp"

#include <algorithm>

#include "energy/bill.hpp"
#include "energy/cells.hpp"

namespace hdsim::study {

std::vector<PlatformBlock> platform_blocks(platforms::Design design, const PreparedModel& model) {
  const energy::Technology& technology = design.platform.technology;
  const energy::Voltages rails = voltages(design, platforms::Phase::Infer);
  // The counts depend on none of these, and the design need not meet its clock.
  design.workload = {};
  design.platform.input = platforms::Input::Stream;
  design.platform.accelerator.clock_mhz = models::default_clock_mhz;
  platforms::PhaseResult phase = simulate_inference(design, inference_job(model)).phases.at(0);
  for (ModuleActivity& module : phase.modules) {
    std::erase_if(module.actions, [](const ActionCount& counted) {
      return is_memory(counted.action) || counted.action.operation == Operation::Wire;
    });
  }
  energy::Bill bill;
  bill.add_actions(technology, rails, phase.modules, 1 / static_cast<double>(phase.samples));

  std::vector<PlatformBlock> blocks;
  for (const models::DatapathBlock& planned :
       datapath_of(models::Blocks(design.platform.accelerator, design.classifier))) {
    PlatformBlock& block = blocks.emplace_back(PlatformBlock{planned.module});
    block.energy_j = bill.joules_by_module()[planned.module];
    if (technology.fabric == energy::Fabric::Asic) {
      std::vector<Part> logic = planned.parts;
      std::erase_if(logic, [](const Part& part) { return is_memory(part.action); });
      block.area_m2 = energy::estimate_resources(technology, logic).logic_mm2 * 1e-6;
    }
    if (const double path_s = critical_path_s(technology, rails.logic_v, planned.paths);
        path_s > 0) {
      block.critical_path_s = path_s;
    }
  }
  return blocks;
}

std::uint64_t estimated_cells(const models::Blocks& blocks) {
  constexpr energy::CellCosts cells{
      .add = 2, .compare = 3, .multiply = 3, .gate = 1, .popcount = 2, .select = 1};
  double count = 0;
  for (const models::DatapathBlock& block : datapath_of(blocks)) {
    for (const auto& [action, copies, module, is_retained] : block.parts) {
      count += static_cast<double>(copies) * (action.operation == Operation::Register
                                                  ? static_cast<double>(action.bits)
                                                  : energy::logic_cost(cells, action));
    }
  }
  return static_cast<std::uint64_t>(count);
}

}  // namespace hdsim::study
