#include "models/guard/guard_plan.hpp"

#include <algorithm>

#include "faultsim/protection.hpp"

namespace hdsim::models {

GuardPlan::GuardPlan(const GuardConfig& config) : layout(config.model.layout()) {
  using Per = faultsim::Circuit::Per;
  const faultsim::Scheme& scheme = scheme_of(config.model.protection.scheme);
  const std::uint64_t words = layout.dimensions;
  const std::uint64_t lanes = config.read_lanes.value_or(words);
  latency_cycles =
      config.hardware.latency_cycles + (scheme.uses_code() ? config.hardware.code_cycles : 0);

  PlanBuilder reading{read, parts};
  PlanBuilder writing{write, parts};
  for (const auto& [name, per, action] : scheme.circuits) {
    const std::uint64_t words_each = per == Per::WordRead ? 1 : layout.code_words;
    (per == Per::CodewordWritten ? writing : reading)
        .add(std::string(name), action(layout), ceil_div(words, words_each),
             ceil_div(lanes, words_each));
  }
  if (config.model.protection.norms == faultsim::Norms::Stored && layout.word_bits > 1) {
    const std::uint64_t writers = std::min(lanes, config.write_lanes.value_or(lanes));
    const std::uint64_t square_bits = std::uint64_t{2} * layout.word_bits;
    writing.add("square", actions::square(layout.word_bits), words, writers);
    writing.add("norm_add", actions::add(square_bits + 1), words, writers);
    writing.add("keep_norm", actions::latch(sum_bits(square_bits, words)), 1, layout.classes);
  }
}

}  // namespace hdsim::models
