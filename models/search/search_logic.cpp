#include "models/search/search_logic.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <string>

#include "faultsim/protection.hpp"
#include "models/common/circuits.hpp"

namespace hdsim::models {
namespace {

/// A multiplier's price is that of a large one. One with few rows hardly glitches.
double multiplier_activity(std::uint64_t rows) {
  return std::min(static_cast<double>(rows) / 7, 1.0);
}

class SearchLogic {
 public:
  SearchLogic(PlanBuilder& plan, const SearchConfig& config, std::uint64_t lanes)
      : plan_(plan), config_(config), model_(config.model), lanes_(lanes) {}

  std::vector<Path> add() {
    const std::uint64_t bits = lanes_ * model_.query_bits;
    const Path selected = add_selector(plan_, "query_select", {bits, bits, steps_}, steps_);
    // An element comes later than its word, if it is selected.
    const Terms operands{.count = lanes_,
                         .bits = 1,
                         .path = selected + Path{.gates = 3},
                         .waves = steps_ > 1 ? 1.6 : 1};
    add_accumulator("", config_.is_binary() ? add_distances(operands) : add_products(operands),
                    dot_bits_);
    if (!config_.bias.empty()) {
      add_bias();
    }
    if (model_.has_norms()) {
      add_norms();
      add_cosine_ranking();
    }
    plan_.add("rank", actions::compare(dot_bits_), model_.has_norms() ? 1 : steps_, 1);
    add_register(plan_, "best_register", dot_bits_ + index_bits(model_.classes + 1), 0);
    add_counters(plan_, {{steps_, steps_}, {model_.classes, 1}});
    add_flags(plan_, 2);
    return paths_;
  }

 private:
  /// Counters of ones take 31 lanes each. Under a guard, others count the dropped words, which are
  /// rare.
  Terms add_distances(Terms terms) {
    constexpr std::uint64_t most_a_leaf = 31;
    const std::uint64_t leaf = std::min(lanes_, most_a_leaf);
    const std::uint64_t words = model_.dimensions;
    plan_.add("xor", actions::gate(1).switching(std::sqrt(terms.waves)), words, lanes_);
    plan_.add("popcount", actions::popcount(1).switching(terms.waves), words, lanes_);
    terms.count = ceil_div(lanes_, leaf);
    terms.bits = index_bits(leaf + 1);
    terms.path.sums += 1.5 * static_cast<double>(terms.bits);
    if (model_.protection.scheme != faultsim::Protection::None) {
      plan_.add("drop", actions::mask(1).switching(terms.waves), words, lanes_);
      plan_.add("popcount", actions::popcount(1), 0, lanes_);
      terms.path = terms.path + lookahead_path(++terms.bits);
    }
    terms.depth += static_cast<double>(terms.bits);
    return terms;
  }

  Terms add_products(Terms terms) {
    const std::uint64_t word_bits = model_.word_bits;
    terms.bits = word_bits + query_bits_;
    if (word_bits > 1 && query_bits_ > 1) {
      plan_.add("multiply",
                actions::multiply(word_bits, query_bits_)
                    .switching(terms.waves * multiplier_activity(std::min(word_bits, query_bits_))),
                model_.dimensions, lanes_);
      terms.depth += static_cast<double>(index_bits(std::min(word_bits, query_bits_)));
      terms.path = terms.path + multiplier_path(word_bits, query_bits_);
    } else {
      plan_.add("negate", actions::negate(terms.bits - 1).switching(std::sqrt(terms.waves)),
                model_.dimensions, lanes_);
      terms.path.gates += 2;
    }
    return terms;
  }

  void add_accumulator(const std::string& name, const Terms& terms, std::uint64_t bits) {
    const std::uint64_t spare = std::max<std::uint64_t>(config_.hardware.pipeline_cycles, 2) - 2;
    const Terms sum = add_trees(plan_, name, terms, 1, spare - ranking_cycles_, steps_, paths_);
    plan_.add_each(name + "accumulate", actions::add(bits).after(sum.depth), 1, steps_);
    plan_.add_each("mask", actions::mask(1), bits, steps_);
    add_register(plan_, name + "sum_register", bits, steps_, 0.5);
    add_counters(plan_, {{steps_, steps_}});
    paths_.push_back(sum.path + lookahead_path(bits));
  }

  /// Its adder follows the running sum, on the way to the comparator.
  void add_bias() {
    const Path selected =
        add_selector(plan_, "bias_select", {dot_bits_, dot_bits_, model_.classes}, 1);
    add_counters(plan_, {{model_.classes, 1}});
    plan_.add_each("bias_add", actions::add(dot_bits_).switching(0.5), 1, steps_);
    paths_.push_back(selected + adders_path(1, dot_bits_) + Path{.gates = 4});
  }

  void add_norms() {
    if (model_.stores_norms()) {
      add_selector(plan_, "norm_select", {norm_bits_, norm_bits_, model_.classes}, 1);
      add_counters(plan_, {{model_.classes, 1}});
      return;
    }
    // A word's sign does not reach its square, of which one bit is always 0 and the highest are
    // rare.
    const std::uint64_t bits = model_.word_bits - 1;
    plan_.add("square", actions::square(bits).switching(multiplier_activity(bits)),
              model_.dimensions, lanes_);
    add_accumulator("norm_",
                    {lanes_, 2 * bits + 1, 0.5, static_cast<double>(index_bits(bits)),
                     multiplier_path(bits, bits)},
                    norm_bits_);
  }

  /// Two classes rank by dot^2 times the other's norm, which needs no root and no division.
  void add_cosine_ranking() {
    const std::uint64_t square_bits = 2 * dot_bits_ - 1;
    const std::uint64_t score_bits = dot_bits_ + norm_bits_;
    // Scores fill about half of their bits. The multipliers also follow each new leader.
    const auto classes = static_cast<double>(model_.classes);
    const double activity = (1 + (std::log(classes) + 0.5) / classes) / 2;
    const std::uint64_t times = ranking_cycles_ > 0 ? 1 : steps_;
    plan_.add_each("square_dot", actions::square(dot_bits_).switching(0.5), 1, times);
    plan_.add_each("cross_multiply", actions::multiply(square_bits, norm_bits_).switching(activity),
                   2, times);
    plan_.add_each("cross_compare", actions::compare(square_bits + norm_bits_).switching(activity),
                   1, times);
    add_register(plan_, "best_register", square_bits + norm_bits_, 0);
    for (std::uint64_t stage = 0; stage < ranking_cycles_; ++stage) {
      add_register(plan_, "score_register", score_bits + stage * square_bits, 1, 0.5);
      add_flags(plan_, 1);
    }
    const Path squaring = ranking_cycles_ > 1 ? Path{} : multiplier_path(dot_bits_, dot_bits_);
    paths_.push_back(squaring + multiplier_path(square_bits, norm_bits_) +
                     lookahead_path(square_bits + norm_bits_) + Path{.gates = 2});
  }

  PlanBuilder& plan_;
  const SearchConfig& config_;
  const ModelShape& model_;
  std::uint64_t lanes_;
  std::uint64_t steps_ = ceil_div(model_.dimensions, lanes_);
  std::uint64_t query_bits_ =
      std::max<std::uint64_t>(model_.query_bits, config_.hardware.query_bits.value_or(0));
  std::uint64_t dot_bits_ = config_.dot_bits();
  std::uint64_t norm_bits_ = sum_bits(std::uint64_t{2} * model_.word_bits, model_.dimensions);
  std::uint64_t ranking_cycles_ = !model_.has_norms()                    ? 0
                                  : config_.hardware.pipeline_cycles > 4 ? 2
                                  : config_.hardware.pipeline_cycles > 2 ? 1
                                                                         : 0;
  std::vector<Path> paths_{control_path};
};

}  // namespace

Path add_reader(PlanBuilder& plan, const SearchConfig& config, const SramPlan& memory,
                std::uint64_t lanes) {
  const faultsim::Layout& layout = memory.layout;
  const std::uint64_t steps = ceil_div(layout.dimensions, lanes);
  const std::uint64_t window_bits = memory.codeword_bits * codeword_slots(layout, lanes);
  const std::uint64_t grain = std::gcd(
      memory.beat_bits, lanes % layout.code_words == 0 ? window_bits : memory.codeword_bits);
  const std::uint64_t beats = std::min(
      ceil_div(window_bits - grain + memory.beat_bits, memory.beat_bits), memory.port_cycles);
  const std::uint64_t places = beats * memory.beat_bits / grain;
  // Razor's flags take a second aligner, which hardly ever switches.
  const bool has_flags = scheme_of(config.model.protection.scheme).uses_razor;
  Path path;
  for (const double activity : has_flags ? std::vector{1.0, 0.0} : std::vector{1.0}) {
    add_register(plan, "beat_register", (beats - 1) * memory.beat_bits, memory.port_cycles,
                 activity);
    path = add_selector(
        plan, "align", {window_bits, grain, places, ceil_div(window_bits, grain), activity}, steps);
  }
  add_counters(plan, {{layout.classes, 1},
                      {steps, steps},
                      {memory.port_cycles + 1, memory.port_cycles},
                      {places > 1 ? 4 * places : 1, steps},
                      {places, steps}});
  add_flags(plan, 2 + 2 * config.memory.latency_cycles);
  // The rows past a class's end are masked.
  const std::uint64_t class_bits = layout.codewords() * memory.codeword_bits;
  const std::uint64_t stale_bits =
      ceil_div(class_bits, memory.beat_bits) * memory.beat_bits - class_bits;
  plan.add("mask", actions::mask(1), stale_bits * memory.port_cycles,
           stale_bits * (has_flags ? 2 : 1));
  // The bits of the offset fan out side by side, so a further level adds less than the first.
  return {.gates = places > 2 ? 6.0 : 0.0,
          .selects = (path.selects + (stale_bits > 0 ? 1 : 0)) / 2};
}

std::vector<Path> add_search_logic(PlanBuilder& plan, const SearchConfig& config,
                                   std::uint64_t lanes) {
  return SearchLogic(plan, config, lanes).add();
}

}  // namespace hdsim::models
