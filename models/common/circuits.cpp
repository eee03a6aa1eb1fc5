#include "models/common/circuits.hpp"

#include <algorithm>
#include <cmath>

namespace hdsim::models {

std::uint64_t index_bits(std::uint64_t values) { return sum_bits(0, values); }

std::uint64_t codeword_slots(const faultsim::Layout& layout, std::uint64_t lanes) {
  return lanes % layout.code_words == 0 ? lanes / layout.code_words
                                        : ceil_div(lanes - 1, layout.code_words) + 1;
}

void add_flags(PlanBuilder& plan, std::uint64_t count) {
  plan.add_each("clock", actions::latch(1).switching(0), count, plan.period_cycles);
  plan.add("control", actions::gate(1), 0, count);
}

void add_register(PlanBuilder& plan, const std::string& name, std::uint64_t bits,
                  std::uint64_t loads, double activity) {
  if (bits > 0) {
    plan.add_each(name, actions::latch(1).switching(activity), bits, loads);
    // A clock gate loads the clock as a flip-flop does, and is as large as two gates.
    plan.add("clock", actions::latch(1).switching(0), plan.period_cycles, 0);
    plan.add("control", actions::gate(1), 0, 2);
  }
}

void add_counters(PlanBuilder& plan, std::initializer_list<Counter> counters) {
  // A bit has its half adder, its reset and its part in the wrap. Two bits change at a count.
  constexpr std::uint64_t gates_a_bit = 2;
  constexpr std::uint64_t gates_at_work = 6;
  for (const auto& [limit, advances] : counters) {
    if (const std::uint64_t bits = index_bits(limit); bits > 0) {
      add_register(plan, "control_register", bits, advances, 0.5);
      plan.add("control", actions::gate(1), gates_at_work * advances, gates_a_bit * bits);
    }
  }
}

Path add_selector(PlanBuilder& plan, const std::string& name, const Selector& selector,
                  std::uint64_t steps) {
  const std::uint64_t levels = index_bits(selector.places);
  for (std::uint64_t level = 0; level < levels; ++level) {
    const std::uint64_t left = std::uint64_t{1} << level;
    const double moves =
        std::min(1.0, static_cast<double>(selector.stride) / static_cast<double>(left));
    const std::uint64_t slack = selector.grain * (std::min(left, selector.places - left) - 1);
    plan.add_each(name, actions::select(1, 2).switching(selector.activity * moves),
                  std::min({selector.distinct_bits, selector.part_bits + slack,
                            selector.strips * (selector.strip_bits + slack)}),
                  steps);
  }
  return {.selects = static_cast<double>(levels)};
}

Ram add_stage(PlanBuilder& plan, const std::string& name, const StreamConfig& stream,
              std::uint64_t record_bits, Supply supply) {
  const Ram fifo = plan.add_input(stream, record_bits, supply);
  plan.actions.push_back(fifo.reads("fifo_read", record_bits));
  const std::uint64_t beats = ceil_div(record_bits, stream.width_bits);
  // Each beat's register has a gate, and sees all the other beats go by.
  plan.add_each(name + "_register", actions::latch(1), record_bits, 1);
  plan.add(name + "_input", actions::register_input(1), record_bits * (beats - 1), 0);
  plan.add("clock", actions::latch(1).switching(0), beats * plan.period_cycles, 0);
  plan.add("control", actions::gate(1), 0, 3 * beats);
  add_counters(plan, {{beats, beats},
                      {beats, beats},
                      {beats, beats},
                      {fifo.rows, beats},
                      {fifo.rows, beats},
                      {fifo.rows + 1, beats},
                      {stream.fifo_depth + 1, 2}});
  add_flags(plan, 3);
  return fifo;
}

Path lookahead_path(std::uint64_t bits) {
  // Up Brent and Kung's tree and down again, with the gates at its two ends.
  return {.gates = 2 * std::log2(static_cast<double>(bits)) + 2};
}

Path adders_path(std::uint64_t adders, std::uint64_t bits) {
  constexpr std::uint64_t most_rippled_bits = 24;  // As in gates/scripts/arithmetic.v.
  const auto count = static_cast<double>(adders);
  return adders == 0                ? Path{}
         : bits > most_rippled_bits ? Path{.gates = count * lookahead_path(bits).gates}
                                    : Path{.carries = static_cast<double>(bits) - 2, .sums = count};
}

Path multiplier_path(std::uint64_t bits, std::uint64_t other_bits) {
  Path path = lookahead_path(bits + other_bits) + Path{.gates = 2};
  for (std::uint64_t rows = std::min(bits, other_bits); rows > 2; rows -= rows / 3) {
    ++path.sums;
  }
  return path;
}

Terms add_trees(PlanBuilder& plan, const std::string& name, Terms terms, std::uint64_t trees,
                std::uint64_t registers, std::uint64_t steps, std::vector<Path>& paths) {
  const std::uint64_t levels = index_bits(terms.count);
  std::uint64_t adders = 0;  // Since the last register.
  for (std::uint64_t level = 0; level <= levels; ++level) {
    if (level > 0) {
      // An adder's lowest and highest cells do little, and its price is that of one with 9.
      const double busy = (1 - 2 / static_cast<double>(++terms.bits)) / (1 - 2.0 / 9);
      plan.add_each(name + "add",
                    actions::add(terms.bits)
                        .switching(busy * terms.activity * terms.waves)
                        .after(terms.depth++),
                    trees * (terms.count / 2), steps);
      terms.count = ceil_div(terms.count, 2);
      ++adders;
    }
    for (std::uint64_t index = level * registers / (levels + 1);
         index < (level + 1) * registers / (levels + 1); ++index) {
      add_register(plan, name + "tree_register", trees * terms.count * terms.bits, steps,
                   terms.activity);
      add_flags(plan, 1);
      paths.push_back(terms.path + adders_path(adders, terms.bits));
      terms = {terms.count, terms.bits, terms.activity};
      adders = 0;
    }
  }
  terms.path = terms.path + adders_path(adders, terms.bits);
  return terms;
}

}  // namespace hdsim::models
