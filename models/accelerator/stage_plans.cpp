#include <algorithm>

#include "core/integers.hpp"
#include "hdc/quantizer.hpp"
#include "models/accelerator/plan.hpp"
#include "models/accelerator/plan_builder.hpp"
#include "models/accelerator/registers.hpp"

namespace hdsim::models {
namespace {

constexpr std::uint64_t feature_bits = 8 * sizeof(Feature);

/// Lanes that each XOR a query bit with a stored bit, under one population count.
void add_hamming_engine(PlanBuilder score, const ClassifierConfig& classifier,
                        std::uint64_t lanes) {
  const std::uint64_t words = classifier.dimensions;
  const std::uint64_t distance_bits = sum_bits(1, words);
  score.add("xor", actions::gate(1), words, lanes);
  score.add("popcount", actions::popcount(1), words, lanes);
  score.add("accumulate", actions::add(distance_bits), ceil_div(words, lanes), 1);
  score.add("rank", actions::compare(distance_bits), 1, 1);
}

/// Lanes that each form a product, and a square if norms are read, under adder trees.
void add_cosine_engine(PlanBuilder score, const ClassifierConfig& classifier, std::uint64_t lanes,
                       std::uint64_t query_bits) {
  const std::uint64_t words = classifier.dimensions;
  const std::uint64_t beats = ceil_div(words, lanes);
  const std::uint64_t word_bits = classifier.quantizer.bits;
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
  if (classifier.protection.norms == faultsim::Norms::Read) {
    score.add("square", actions::square(word_bits), words, lanes);
    score.add("norm_add", actions::add(2 * word_bits + 1), words, lanes);
    score.add("norm_accumulate", actions::add(norm_bits), beats, 1);
  }
}

}  // namespace

EncoderPlan plan_encoder(const HardwareConfig& hardware, const hdc::Encoder& encoder) {
  const EncoderStageConfig& config = hardware.encoder;
  const hdc::EncoderWork work = encoder.work();
  const bool bitwise = work.term_bits == 1;
  const std::uint64_t sample_bits = encoder.features() * feature_bits;

  EncoderPlan plan;
  plan.lanes = config.lanes.value_or(bitwise ? config.bit_lanes : config.adder_lanes);
  const std::uint64_t cycles =
      std::max({ceil_div(work.terms, plan.lanes),
                ceil_div(work.irregular_feature_reads, config.gather_ports),
                ceil_div(sample_bits, hardware.stream.width_bits)});
  plan.sample.cycles = cycles + config.pipeline_cycles;

  PlanBuilder sample{plan.sample.actions, plan.parts};
  const Ram fifo = sample.add_input(hardware.stream, sample_bits);
  sample.actions.push_back(fifo.reads("fifo_read", sample_bits));
  sample.add("feature_shift", actions::latch(feature_bits), work.regular_feature_reads,
             ceil_div(work.regular_feature_reads, cycles));
  sample.add("feature_gather", actions::memory_read(feature_bits, sample_bits),
             work.irregular_feature_reads, config.gather_ports);

  const Ram items = Ram::sized(work.storage_bits,
                               ceil_div(work.regular_item_bits + work.irregular_item_bits, cycles),
                               hardware.memory.port_bits);
  sample.parts.push_back(items.part());
  sample.actions.push_back(items.reads("item_read", work.regular_item_bits));
  if (work.irregular_item_bits > 0) {
    sample.actions.push_back(items.reads("level_read", work.irregular_item_bits));
  }

  if (bitwise) {
    sample.add("xor", actions::gate(1), work.terms, plan.lanes);
    sample.add("popcount", actions::popcount(1), work.terms, plan.lanes);
    sample.add("term_register", actions::latch(1), work.terms, plan.lanes);
  } else {
    sample.add("negate", actions::gate(work.term_bits), work.terms, plan.lanes);
    sample.add("add", actions::add(work.sum_bits), work.terms, plan.lanes);
    sample.add("sum_register", actions::latch(work.sum_bits), work.terms, plan.lanes);
  }
  sample.add("output_register", actions::latch(encoder.bits()), encoder.dimensions(),
             ceil_div(encoder.dimensions(), cycles));
  return plan;
}

SearchPlan plan_search(const HardwareConfig& hardware, const ClassifierConfig& classifier) {
  const SearchConfig& config = hardware.search;
  const std::uint64_t words = classifier.dimensions;
  const std::uint64_t query_bits = words * classifier.query_bits;
  const bool hamming = classifier.quantizer.bits == 1 && classifier.query_bits == 1;
  const Lanes& engine_lanes = hamming ? config.hamming_lanes : config.cosine_lanes;

  SearchPlan plan;
  plan.lanes = config.lanes.value_or(
      engine_lanes.value_or(std::min(plan_memory(hardware, classifier).words_a_cycle, words)));
  plan.pipeline_cycles = config.pipeline_cycles;

  plan.query.cycles = ceil_div(query_bits, hardware.stream.width_bits);
  PlanBuilder query{plan.query.actions, plan.parts};
  const Ram fifo = query.add_input(hardware.stream, query_bits);
  query.actions.push_back(fifo.reads("fifo_read", query_bits));
  query.add("query_register", actions::latch(classifier.query_bits), words, plan.lanes);

  plan.score.cycles = ceil_div(words, plan.lanes);
  PlanBuilder score{plan.score.actions, plan.parts};
  score.add("word_register", actions::latch(classifier.quantizer.bits), words, plan.lanes);
  if (hamming) {
    add_hamming_engine(score, classifier, plan.lanes);
  } else {
    add_cosine_engine(
        score, classifier, plan.lanes,
        std::max<std::uint64_t>(classifier.query_bits, config.query_bits.value_or(0)));
  }
  return plan;
}

TrainerPlan plan_trainer(const HardwareConfig& hardware, const ClassifierConfig& classifier) {
  const std::uint64_t integer_bits = hdc::is_one_memory(classifier.quantizer)
                                         ? hdc::max_word_bits
                                         : hardware.trainer.word_bits.value_or(hdc::max_word_bits);
  const std::uint64_t lanes = hardware.trainer.lanes;
  const std::uint64_t words = classifier.dimensions;
  const std::uint64_t sweep_cycles = ceil_div(words, lanes);
  const std::uint64_t sample_bits = words * classifier.query_bits;

  TrainerPlan plan;
  plan.sample.cycles = hardware.trainer.pipeline_cycles;
  const Ram fifo =
      PlanBuilder{plan.sample.actions, plan.parts}.add_input(hardware.stream, sample_bits);

  plan.update.cycles = std::max(sweep_cycles, ceil_div(sample_bits, hardware.stream.width_bits));
  PlanBuilder update{plan.update.actions, plan.parts};
  update.actions.push_back(fifo.reads("fifo_read", sample_bits));
  update.add("add", actions::add(integer_bits), words, lanes);
  update.add("sum_register", actions::latch(integer_bits), words, lanes);
  if (hdc::is_one_memory(classifier.quantizer)) {
    return plan;
  }

  const std::uint64_t class_bits = words * integer_bits;
  const Ram model =
      Ram::sized(classifier.classes * class_bits, lanes * integer_bits, hardware.memory.port_bits);
  const ActionCount read_class = model.reads("model_read", class_bits);
  plan.parts.push_back(model.part());
  update.actions.push_back(read_class);
  update.actions.push_back(model.writes("model_write", class_bits));

  plan.quantize = {sweep_cycles, {read_class}};
  if (classifier.quantizer.bits == 1) {
    return plan;  // The sign is a wire.
  }
  PlanBuilder quantize{plan.quantize.actions, plan.parts};
  quantize.add("saturate", actions::compare(integer_bits), words, lanes);
  if (classifier.quantizer.kind != hdc::QuantizerKind::Clip) {
    // The reciprocal of the divisor needs no more bits than the word that it yields.
    quantize.add("scale", actions::multiply(integer_bits, classifier.quantizer.bits), words, lanes);
    plan.measure = {sweep_cycles, {read_class}};
    PlanBuilder measure{plan.measure.actions, plan.parts};
    measure.add("square", actions::square(integer_bits), words, lanes);
    measure.add("square_add", actions::add(2 * integer_bits), words, lanes);
  }
  return plan;
}

std::vector<Part> parts_of(const HardwareConfig& hardware, const ClassifierConfig& classifier) {
  std::vector<Part> parts{{actions::latch(std::uint64_t{8} * register_map_bytes)}};
  const auto include = [&parts](const std::vector<Part>& more) {
    parts.insert(parts.end(), more.begin(), more.end());
  };
  include(parts_of(hardware.dma, hardware.bus.width_bits));  // The reader
  include(parts_of(hardware.dma, hardware.bus.width_bits));  // and the writer.
  include(parts_of(hardware.bus, 2));
  include(plan_memory(hardware, classifier).parts);
  include(plan_guard(hardware, classifier).parts);
  include(plan_search(hardware, classifier).parts);
  if (classifier.encoder) {
    include(plan_encoder(hardware, *classifier.encoder).parts);
  }
  if (classifier.training) {
    include(plan_trainer(hardware, classifier).parts);
  }
  return parts;
}

}  // namespace hdsim::models
