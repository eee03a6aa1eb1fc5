#include "models/search/search_plan.hpp"

#include <algorithm>
#include <numeric>

#include "faultsim/protection.hpp"

namespace hdsim::models {
namespace {

/// Brings the codewords of each step from the memory's beats to the lanes. Razor's flags take a
/// second one, which hardly ever switches.
void add_aligner(PlanBuilder score, const SramPlan& memory, std::uint64_t lanes, bool has_flags) {
  const faultsim::Layout& layout = memory.layout;
  const bool whole = lanes % layout.code_words == 0;
  const std::uint64_t window_bits =
      memory.codeword_bits *
      (whole ? lanes / layout.code_words : ceil_div(lanes - 1, layout.code_words) + 1);
  const std::uint64_t grain =
      std::gcd(memory.beat_bits, whole ? window_bits : memory.codeword_bits);
  const std::uint64_t older_beats =
      std::min(ceil_div(window_bits - grain + memory.beat_bits, memory.beat_bits),
               memory.port_cycles) -
      1;
  const std::uint64_t places =
      std::min(memory.beat_bits / grain, ceil_div(layout.dimensions, lanes));
  score.add("beat_register", actions::latch(1), older_beats * layout.stored_bits(),
            older_beats * memory.beat_bits * (has_flags ? 2 : 1));
  score.add_selector("align", layout.stored_bits(), window_bits, places, grain);
  if (has_flags) {
    score.add_selector("", 0, window_bits, places, grain);
  }
}

/// Lanes that each XOR a query bit with a stored bit, under one population count.
void add_hamming_engine(PlanBuilder score, const ModelShape& model, std::uint64_t lanes) {
  const std::uint64_t words = model.dimensions;
  const std::uint64_t distance_bits = sum_bits(1, words);
  score.add("xor", actions::gate(1), words, lanes);
  // Under a guard, a second count takes the dropped words, which are rare.
  const bool drops = model.protection.scheme != faultsim::Protection::None;
  score.add("popcount", actions::popcount(1), words, drops ? 2 * lanes : lanes);
  score.add("accumulate", actions::add(distance_bits), ceil_div(words, lanes), 1);
  score.add("rank", actions::compare(distance_bits), 1, 1);
}

/// Lanes that each form a product, and a square if norms are read, under adder trees.
void add_cosine_engine(PlanBuilder score, const ModelShape& model, std::uint64_t lanes,
                       std::uint64_t query_bits) {
  const std::uint64_t words = model.dimensions;
  const std::uint64_t beats = ceil_div(words, lanes);
  const std::uint64_t word_bits = model.word_bits;
  const bool multiplies = word_bits > 1 && query_bits > 1;
  const std::uint64_t product_bits =
      multiplies ? word_bits + query_bits : std::max(word_bits, query_bits);
  const std::uint64_t dot_bits = sum_bits(product_bits, words);

  if (multiplies) {
    score.add("multiply", actions::multiply(word_bits, query_bits), words, lanes);
  } else {
    score.add("negate", actions::gate(product_bits), words, lanes);
  }
  // The adders of a tree are on average one bit wider than its inputs.
  score.add("add", actions::add(product_bits + 1), words, lanes);
  score.add("accumulate", actions::add(dot_bits), beats, 1);
  score.add("rank", actions::compare(dot_bits), 1, 1);
  if (word_bits == 1) {
    return;  // Every class has the same norm.
  }
  const std::uint64_t norm_bits = sum_bits(2 * word_bits, words);
  // Two classes rank by dot^2 times the other's norm, which needs no root and no division.
  score.add("square_dot", actions::square(dot_bits), 1, 1);
  score.add("cross_multiply", actions::multiply(2 * dot_bits, norm_bits), 2, 1);
  if (model.protection.norms == faultsim::Norms::Read) {
    score.add("square", actions::square(word_bits), words, lanes);
    score.add("norm_add", actions::add(2 * word_bits + 1), words, lanes);
    score.add("norm_accumulate", actions::add(norm_bits), beats, 1);
  }
}

}  // namespace

SearchPlan::SearchPlan(const SearchConfig& config) {
  const SearchHardware& hardware = config.hardware;
  const ModelShape& model = config.model;
  const std::uint64_t words = model.dimensions;
  const SramPlan memory({model, config.memory});
  const std::uint64_t delivered = memory.words_a_cycle;
  lanes = hardware.lanes ? require_within("search.lanes", *hardware.lanes)
          : config.is_binary()
              ? require_within("search.hamming_lanes", hardware.hamming_lanes.value_or(delivered))
              : require_within("search.cosine_lanes", hardware.cosine_lanes.value_or(delivered));

  PlanBuilder taking{query.actions, parts};
  const Ram fifo =
      taking.add_input(config.stream, words * model.query_bits, memory_supply(config.lowered));
  query_banks = {faultsim::Site::Query, fifo.banks, fifo.port_bits};
  query.cycles = ceil_div(words * model.query_bits, config.stream.width_bits);
  query.actions.push_back(fifo.reads("fifo_read", words * model.query_bits));
  taking.add("query_register", actions::latch(model.query_bits), words, words);

  score.cycles = ceil_div(words, lanes);
  const std::uint64_t class_cycles = memory.class_cycles(lanes);
  pace = class_cycles > memory.port_cycles ? class_cycles : score.cycles;
  PlanBuilder scoring{score.actions, parts};
  const std::uint64_t used_lanes = std::min(lanes, words);
  add_aligner(scoring, memory, used_lanes, scheme_of(model.protection.scheme).uses_razor);
  scoring.add_selector("query_select", words * model.query_bits, used_lanes * model.query_bits,
                       score.cycles, used_lanes * model.query_bits);
  scoring.add("word_register", actions::latch(model.word_bits), words, lanes);
  if (config.is_binary()) {
    add_hamming_engine(scoring, model, lanes);
  } else {
    add_cosine_engine(scoring, model, lanes,
                      std::max<std::uint64_t>(model.query_bits, hardware.query_bits.value_or(0)));
  }
}

}  // namespace hdsim::models
