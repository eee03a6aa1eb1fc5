#include <algorithm>

#include "core/integers.hpp"
#include "models/accelerator/plan.hpp"
#include "models/accelerator/plan_builder.hpp"

namespace hdsim::models {
namespace {

/// So many words take so many bank rows.
struct Density {
  std::uint64_t words;
  std::uint64_t rows;
};

Density density_of(const MemoryConfig& memory, const faultsim::Layout& layout) {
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

MemoryPlan plan_memory(const HardwareConfig& hardware, const ClassifierConfig& classifier) {
  const MemoryConfig& memory = hardware.memory;
  MemoryPlan plan{faultsim::Layout(classifier.classes, classifier.dimensions,
                                   classifier.quantizer.bits, classifier.protection)};
  const Density density = density_of(memory, plan.layout);
  const std::uint64_t all_ports = memory.banks * memory.ports;
  plan.accesses = scaled_up(classifier.dimensions, density.rows, density.words);
  plan.port_cycles = ceil_div(plan.accesses, all_ports);
  plan.words_a_cycle = scaled_up(all_ports, density.words, density.rows);
  plan.latency_cycles = memory.latency_cycles;

  // Each class starts on a fresh row of the first bank.
  const std::uint64_t bank_bits =
      classifier.classes * ceil_div(plan.accesses, memory.banks) * memory.port_bits;
  const bool razor = faultsim::uses_razor(classifier.protection.scheme);
  plan.read = actions::memory_read(memory.port_bits, bank_bits, Supply::Memory, razor);
  plan.write = actions::memory_write(memory.port_bits, bank_bits, Supply::Memory, razor);
  plan.parts = {
      {actions::memory_read(memory.ports * memory.port_bits, bank_bits, Supply::Memory, razor),
       memory.banks}};
  return plan;
}

GuardPlan plan_guard(const HardwareConfig& hardware, const ClassifierConfig& classifier) {
  using faultsim::Protection;
  const MemoryPlan memory = plan_memory(hardware, classifier);
  const faultsim::Layout& layout = memory.layout;
  const Protection scheme = classifier.protection.scheme;
  const std::uint64_t lanes = std::min<std::uint64_t>(memory.words_a_cycle, layout.dimensions);

  GuardPlan plan;
  PlanBuilder read{plan.read, plan.parts};
  PlanBuilder write{plan.write, plan.parts};
  plan.latency_cycles = hardware.guard.latency_cycles;
  if (scheme != Protection::None) {
    read.add("mask", actions::gate(layout.word_bits), layout.dimensions, lanes);
  }
  if (scheme == Protection::BitMask) {
    read.add("copy_sign", actions::select(layout.word_bits, 2), layout.dimensions, lanes);
  }
  if (faultsim::uses_code(scheme)) {
    // Parity covers every data bit; each further check bit of a Hamming code, about half of them.
    const std::uint64_t data_bits = layout.code_words * layout.word_bits;
    const Action tree = actions::gate(data_bits * (layout.code_check_bits + 1) / 2);
    const std::uint64_t coders = ceil_div(lanes, layout.code_words);
    plan.latency_cycles += hardware.guard.code_cycles;
    read.add("check", tree, layout.codewords(), coders);
    write.add("encode", tree, layout.codewords(), coders);
  }
  if (scheme == Protection::Secded) {
    read.add("correct", actions::gate(layout.word_bits), layout.dimensions, lanes);
  }
  if (classifier.protection.norms == faultsim::Norms::Stored && layout.word_bits > 1) {
    // Classes are written at the pace of the trainer or, without one, of the stream.
    const std::uint64_t writers = std::min(
        lanes, classifier.training ? hardware.trainer.lanes
                                   : ceil_div(hardware.stream.width_bits, layout.word_bits));
    const std::uint64_t square_bits = std::uint64_t{2} * layout.word_bits;
    write.add("square", actions::square(layout.word_bits), layout.dimensions, writers);
    write.add("norm_add", actions::add(square_bits + 1), layout.dimensions, writers);
    write.add("keep_norm", actions::latch(sum_bits(square_bits, layout.dimensions)), 1,
              layout.classes);
  }
  return plan;
}

}  // namespace hdsim::models
