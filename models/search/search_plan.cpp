#include "models/search/search_plan.hpp"

#include <algorithm>

#include "models/common/circuits.hpp"
#include "models/search/search_logic.hpp"

namespace hdsim::models {

std::uint64_t SearchConfig::dot_bits() const {
  const std::uint64_t query_bits =
      std::max<std::uint64_t>(model.query_bits, hardware.query_bits.value_or(0));
  return sum_bits(model.word_bits + query_bits, model.dimensions) + (bias.empty() ? 0 : 1);
}

SearchPlan::SearchPlan(const SearchConfig& config) {
  const SearchHardware& hardware = config.hardware;
  const ModelShape& model = config.model;
  const std::uint64_t words = model.dimensions;
  if (!config.bias.empty()) {
    require_within("bias", config.bias.size(), model.classes, model.classes);
  }
  const SramPlan memory({model, config.memory});
  const std::uint64_t delivered = memory.words_a_cycle;
  lanes = hardware.lanes ? require_within("search.lanes", *hardware.lanes)
          : config.is_binary()
              ? require_within("search.hamming_lanes", hardware.hamming_lanes.value_or(delivered))
              : require_within("search.cosine_lanes", hardware.cosine_lanes.value_or(delivered));

  query.cycles = ceil_div(words * model.query_bits,
                          require_within("stream.width_bits", config.stream.width_bits));
  score.cycles = ceil_div(words, lanes);
  const std::uint64_t class_cycles = memory.class_cycles(lanes);
  pace = class_cycles > memory.port_cycles ? class_cycles : score.cycles;
  period_cycles = std::max(query.cycles + model.classes * class_cycles + hardware.pipeline_cycles,
                           config.period_cycles);

  PlanBuilder taking{query.actions, parts, period_cycles};
  const Ram fifo = add_stage(taking, "query", config.stream, words * model.query_bits,
                             buffer_supply(config.lowered));
  query_banks = {faultsim::Site::Query, fifo.banks, fifo.port_bits};

  PlanBuilder scoring{score.actions, parts, ceil_div(period_cycles, model.classes)};
  to_guard = add_reader(scoring, config, memory, std::min(lanes, words));
  paths = add_search_logic(scoring, config, std::min(lanes, words));
}

}  // namespace hdsim::models
