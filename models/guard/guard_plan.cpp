#include "models/guard/guard_plan.hpp"

#include <algorithm>

#include "faultsim/protection.hpp"
#include "models/common/circuits.hpp"

namespace hdsim::models {

GuardPlan::GuardPlan(const GuardConfig& config) : layout(config.model.layout()) {
  using Per = faultsim::Circuit::Per;
  const faultsim::Scheme& scheme = scheme_of(config.model.protection.scheme);
  const std::uint64_t words = layout.dimensions;
  const std::uint64_t lanes = config.read_lanes.value_or(words);
  latency_cycles =
      config.hardware.latency_cycles + (scheme.uses_code() ? config.hardware.code_cycles : 0);

  const std::uint64_t used_lanes = std::min(lanes, words);
  const std::uint64_t steps = ceil_div(words, used_lanes);
  const std::uint64_t slots = codeword_slots(layout, used_lanes);
  // The levels of an aligner switch one after another.
  const double waves = 1 + config.from_banks.selects / 2;
  PlanBuilder reading{read, read_parts, ceil_div(config.period_cycles, layout.classes)};
  PlanBuilder writing{write, write_parts};
  Path path = config.from_banks;
  for (const auto& [name, per, action, gates] : scheme.circuits) {
    if (per == Per::CodewordWritten) {
      writing.add(name, action(layout), layout.codewords(), ceil_div(lanes, layout.code_words));
    } else {
      reading.add_each(name, action(layout).switching(waves),
                       slots * (per == Per::WordRead ? layout.code_words : 1), steps);
      path.gates += gates(layout);
    }
  }
  if (used_lanes % layout.code_words != 0) {
    const std::uint64_t phases = layout.code_words;
    const Path selected = add_selector(
        reading, "word_select",
        {used_lanes * layout.word_bits, layout.word_bits, phases, phases, waves}, steps);
    path.selects += selected.selects / 2;
    add_counters(reading, {{steps, steps}, {phases, steps}});
  }
  const std::uint64_t alarms = scheme.circuits.empty()               ? 0
                               : used_lanes % layout.code_words == 0 ? slots
                                                                     : used_lanes;
  for (std::uint64_t stage = 0; stage < latency_cycles; ++stage) {
    add_register(reading, "word_register", used_lanes * layout.word_bits, steps);
    reading.add_each("alarm_register", actions::latch(1).switching(0), alarms, steps);
    add_flags(reading, 1);
  }
  // The banks' own delay is left out, and a flip-flop's is about two gates.
  path.gates = std::max(path.gates - (path.selects > 0 ? 0 : 2), 1.0);
  paths = {path};

  if (config.model.stores_norms()) {
    const std::uint64_t writers = std::min(lanes, config.write_lanes.value_or(lanes));
    const std::uint64_t square_bits = std::uint64_t{2} * layout.word_bits;
    writing.add("square", actions::square(layout.word_bits), words, writers);
    writing.add("norm_add", actions::add(square_bits + 1), words, writers);
    writing.add("keep_norm", actions::latch(sum_bits(square_bits, words)), 1, layout.classes);
  }
}

}  // namespace hdsim::models
