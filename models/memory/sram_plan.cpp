#include "models/memory/sram_plan.hpp"

#include <algorithm>
#include <utility>

#include "faultsim/floorplan.hpp"
#include "faultsim/protection.hpp"

namespace hdsim::models {
namespace {

std::uint64_t automatic_banks(const AutoBanks& rule, std::uint64_t classes,
                              std::uint64_t class_rows) {
  const std::uint64_t most = std::clamp<std::uint64_t>(
      classes * class_rows / require_within("memory.auto_banks.rows", rule.rows), 1,
      require_within("memory.auto_banks.max", rule.max));
  // As few as give a class in no more cycles than those would.
  return ceil_div(class_rows, ceil_div(class_rows, most));
}

}  // namespace

SramPlan::SramPlan(const SramConfig& config) : layout(config.model.layout()) {
  const SramHardware& memory = config.hardware;
  banks = {faultsim::Site::Classes, 1, require_within("memory.port_bits", memory.port_bits),
           memory.packing, require_within("memory.interleave", memory.interleave)};
  banks.count = memory.banks ? require_within("memory.banks", *memory.banks)
                             : automatic_banks(memory.auto_banks, layout.classes,
                                               faultsim::Floorplan(layout, banks).class_rows());
  rows_a_cycle = banks.count * require_within("memory.ports", memory.ports, 1, 2);
  const faultsim::Floorplan floorplan(layout, banks);
  class_rows = floorplan.class_rows();
  port_cycles = ceil_div(class_rows, rows_a_cycle);
  beat_bits = rows_a_cycle * floorplan.used_row_bits();
  codeword_bits = floorplan.codeword_stride();
  const std::uint64_t whole = beat_bits / codeword_bits * layout.code_words;
  words_a_cycle = port_cycles == 1 ? layout.dimensions
                  : whole > 0      ? whole
                                   : ceil_div(beat_bits * layout.code_words, codeword_bits);

  const std::uint64_t bank_bits = floorplan.bank_bits();
  const Supply supply = config.lowered ? Supply::Memory : Supply::Nominal;
  const bool razor = scheme_of(config.model.protection.scheme).uses_razor;
  read = actions::memory_read(memory.port_bits, bank_bits, supply, razor);
  write = actions::memory_write(memory.port_bits, bank_bits, supply, razor);
  parts = {{actions::memory_read(memory.ports * memory.port_bits, bank_bits, supply, razor),
            banks.count}};
}

std::uint64_t SramPlan::class_cycles(std::uint64_t lanes) const {
  std::uint64_t cycles = 0;
  std::uint64_t beats = 0;
  for (std::uint64_t first = 0; first < layout.dimensions; first += lanes) {
    const std::uint64_t bits = ceil_div(first + lanes, layout.code_words) * codeword_bits;
    const std::uint64_t needed = std::min(ceil_div(bits, beat_bits), port_cycles);
    cycles += std::max<std::uint64_t>(needed - std::exchange(beats, needed), 1);
  }
  return cycles;
}

}  // namespace hdsim::models
