#include "models/memory/sram_plan.hpp"

#include <algorithm>

#include "faultsim/floorplan.hpp"
#include "faultsim/protection.hpp"

namespace hdsim::models {
namespace {

/// So many words take so many bank rows.
struct Density {
  std::uint64_t words;
  std::uint64_t rows;
};

Density density_of(const SramHardware& memory, const faultsim::Layout& layout) {
  if (memory.packing == Packing::Dense) {
    return {layout.dimensions * memory.port_bits, layout.stored_bits()};
  }
  const std::uint64_t codeword_bits = layout.code_words * layout.word_bits + layout.code_check_bits;
  const std::uint64_t rows = ceil_div(codeword_bits, memory.port_bits);
  return {rows * memory.port_bits / codeword_bits * layout.code_words, rows};
}

std::uint64_t scaled_up(std::uint64_t value, std::uint64_t numerator, std::uint64_t denominator) {
  return static_cast<std::uint64_t>((UInt128{value} * numerator + denominator - 1) / denominator);
}

}  // namespace

SramPlan::SramPlan(const SramConfig& config) : layout(config.model.layout()) {
  const SramHardware& memory = config.hardware;
  rows_a_cycle = require_within("memory.banks", memory.banks) *
                 require_within("memory.ports", memory.ports, 1, 2);
  banks = {faultsim::Site::Classes, memory.banks,
           require_within("memory.port_bits", memory.port_bits), memory.packing,
           require_within("memory.interleave", memory.interleave)};
  const faultsim::Floorplan floorplan(layout, banks);
  const Density density = density_of(memory, layout);
  class_rows = floorplan.class_rows();
  port_cycles = ceil_div(class_rows, rows_a_cycle);
  words_a_cycle = std::min(scaled_up(rows_a_cycle, density.words, density.rows), layout.dimensions);

  const std::uint64_t bank_bits = floorplan.bank_bits();
  const Supply supply = memory_supply(config.lowered);
  const bool razor = scheme_of(config.model.protection.scheme).uses_razor;
  read = actions::memory_read(memory.port_bits, bank_bits, supply, razor);
  write = actions::memory_write(memory.port_bits, bank_bits, supply, razor);
  parts = {{actions::memory_read(memory.ports * memory.port_bits, bank_bits, supply, razor),
            memory.banks}};
}

}  // namespace hdsim::models
