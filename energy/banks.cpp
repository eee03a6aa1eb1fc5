#include "energy/banks.hpp"

#include <algorithm>
#include <cmath>

namespace hdsim::energy {
namespace {

double rows_of(const Action& access) {
  return static_cast<double>(access.extent) /
         static_cast<double>(std::max<std::uint64_t>(access.bits, 1));
}

double sram_rows(const Asic& asic, const Action& access) {
  return std::max(rows_of(access), asic.sram_least_rows);
}

double address_bits(const Action& access) { return std::log2(std::max(rows_of(access), 1.0)); }

double cell_um2(const Asic& asic, Cells cells) {
  return cells == Cells::Latch ? asic.latch_um2.value_or(asic.flip_flop_um2) : asic.flip_flop_um2;
}

}  // namespace

Cells cells_of(const Asic& asic, const Action& access) {
  if (access.supply != Supply::Logic) {
    return asic.cells;
  }
  return asic.latch_um2 &&
                 bank_um2(asic, access, Cells::Latch) < bank_um2(asic, access, Cells::Sram)
             ? Cells::Latch
             : Cells::Sram;
}

double sram_bits(const Asic& asic, const Action& access) {
  return sram_rows(asic, access) * static_cast<double>(access.bits);
}

double bank_um2(const Asic& asic, const Action& access, Cells cells) {
  const auto width = static_cast<double>(access.bits);
  if (cells == Cells::Sram) {
    return (sram_bits(asic, access) + asic.sram_periphery_rows * width) * asic.sram_um2_per_bit;
  }
  // A row has a clock gate, as large as a flip-flop, and its place in the selector.
  const double rows = rows_of(access);
  return rows * (width * cell_um2(asic, cells) + asic.flip_flop_um2) +
         std::max(rows - 1, 0.0) * width * asic.cell_um2.select;
}

double access_pj(const Technology& technology, const Action& access, Cells cells) {
  const Asic& asic = technology.asic;
  const bool is_read = access.operation == Operation::MemoryRead;
  const auto width = static_cast<double>(access.bits);
  if (cells == Cells::Sram) {
    return (is_read ? asic.sram_read : asic.sram_write).pj(sram_rows(asic, access), width);
  }
  // Each level of the selector switches as much as its last. A written word passes every row.
  return width * (technology.flip_flop_pj +
                  (is_read ? address_bits(access) * technology.cell_pj.select
                           : std::max(rows_of(access) - 1, 0.0) * technology.flip_flop_input_pj));
}

bool is_in_sram(const Technology& technology, const Action& action) {
  return technology.fabric == Fabric::Asic && is_memory(action) &&
         cells_of(technology.asic, action) == Cells::Sram;
}

double supply_v(const Technology& technology, const Voltages& voltages, const Action& action) {
  if (action.supply == Supply::Memory) {
    return voltages.memory_v;
  }
  const bool is_macro =
      technology.fabric == Fabric::Fpga ? is_memory(action) : is_in_sram(technology, action);
  return action.supply == Supply::Nominal || is_macro ? technology.nominal_v : voltages.logic_v;
}

std::optional<Action> level_shift(const Technology& technology, const Voltages& voltages,
                                  const Action& access) {
  if (technology.fabric != Fabric::Asic || !is_memory(access)) {
    return std::nullopt;
  }
  const bool is_read = access.operation == Operation::MemoryRead;
  const double bank_v = supply_v(technology, voltages, access);
  if (bank_v > voltages.logic_v) {
    const auto address = static_cast<std::uint64_t>(std::ceil(address_bits(access)));
    return Action{Operation::LevelShift, address + (is_read ? 0 : access.bits), 0,
                  access.supply == Supply::Memory ? Supply::Memory : Supply::Nominal};
  }
  if (bank_v < voltages.logic_v && is_read) {
    return Action{Operation::LevelShift, access.bits};
  }
  return std::nullopt;
}

std::vector<Part> with_level_shifters(const Technology& technology, const Voltages& voltages,
                                      std::vector<Part> parts) {
  const std::size_t given = technology.asic.level_shift_um2 > 0 ? parts.size() : 0;
  for (std::size_t index = 0; index < given; ++index) {
    // A bank is listed by its read. Its shifters are those of whichever access needs more.
    Action access = parts[index].action;
    if (is_memory(access) && supply_v(technology, voltages, access) > voltages.logic_v) {
      access.operation = Operation::MemoryWrite;
    }
    if (const std::optional<Action> shift = level_shift(technology, voltages, access)) {
      parts.push_back({*shift, parts[index].copies, level_shifters_module});
    }
  }
  return parts;
}

}  // namespace hdsim::energy
