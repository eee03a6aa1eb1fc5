#include "energy/resources.hpp"

#include <algorithm>
#include <cmath>
#include <string_view>

#include <fmt/format.h>

#include "core/integers.hpp"
#include "energy/banks.hpp"
#include "energy/cells.hpp"

namespace hdsim::energy {

namespace {

/// The tiles of one bank, in whichever of a BRAM36's shapes wastes least.
std::uint64_t bram36_tiles(const Action& bank) {
  struct Shape {
    std::uint64_t words;
    std::uint64_t bits;
  };
  constexpr std::array<Shape, 7> shapes{
      {{32768, 1}, {16384, 2}, {8192, 4}, {4096, 9}, {2048, 18}, {1024, 36}, {512, 72}}};
  const std::uint64_t words = ceil_div(bank.extent, bank.bits);
  std::uint64_t fewest = UINT64_MAX;
  for (const Shape& shape : shapes) {
    fewest = std::min(fewest, ceil_div(words, shape.words) * ceil_div(bank.bits, shape.bits));
  }
  return fewest;
}

Resources on_fpga(const Fpga& fpga, std::span<const Part> parts) {
  Resources total;
  double luts = 0;
  for (const auto& [action, copies, module, is_retained] : parts) {
    if (action.bits == 0) {
      continue;
    }
    if (is_memory(action) && in_lut_ram(fpga, action)) {
      luts += static_cast<double>(copies * action.bits);
    } else if (is_memory(action)) {
      total.bram36 += copies * bram36_tiles(action);
      total.flip_flops += action.razor ? copies * action.bits : 0;
    } else if (action.operation == Operation::Register) {
      total.flip_flops += copies * action.bits;
    } else if (const std::uint64_t slices = dsp_slices(fpga, action); slices > 0) {
      total.dsps += copies * slices;
    } else {
      luts += static_cast<double>(copies) * logic_cost(fpga.cell_luts, action);
    }
  }
  total.luts = static_cast<std::uint64_t>(std::ceil(luts));
  return total;
}

Resources on_asic(const Asic& asic, std::span<const Part> parts) {
  constexpr double mm2_per_um2 = 1e-6;
  Resources total;
  for (const auto& [action, copies, module, is_retained] : parts) {
    const double scale = static_cast<double>(copies) * mm2_per_um2;
    if (is_memory(action)) {
      const Cells cells = cells_of(asic, action);
      (cells == Cells::Sram ? total.sram_mm2 : total.logic_mm2) +=
          scale * bank_um2(asic, action, cells) * (action.razor ? asic.razor_area_factor : 1);
    } else if (action.operation == Operation::LevelShift) {
      total.logic_mm2 += scale * static_cast<double>(action.bits) * asic.level_shift_um2;
    } else if (action.operation == Operation::Register) {
      total.logic_mm2 += scale * static_cast<double>(action.bits) * asic.flip_flop_um2;
    } else {
      total.logic_mm2 += scale * logic_cost(asic.cell_um2, action);
    }
  }
  return total;
}

}  // namespace

Resources estimate_resources(const Technology& technology, std::span<const Part> parts) {
  return technology.fabric == Fabric::Fpga ? on_fpga(technology.fpga, parts)
                                           : on_asic(technology.asic, parts);
}

std::vector<std::string> shortfalls(const Technology& technology, const Resources& needed) {
  std::vector<std::string> lines;
  const auto check = [&](std::string_view resource, std::uint64_t need, std::uint64_t have) {
    if (need > have) {
      lines.push_back(fmt::format("needs {} {}, the device has {}", need, resource, have));
    }
  };
  check("BRAM36", needed.bram36, technology.fpga.bram36);
  check("DSP slices", needed.dsps, technology.fpga.dsps);
  check("LUTs", needed.luts, technology.fpga.luts);
  check("flip-flops", needed.flip_flops, technology.fpga.flip_flops);
  return lines;
}

}  // namespace hdsim::energy
