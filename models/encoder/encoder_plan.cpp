#include "models/encoder/encoder_plan.hpp"

#include <algorithm>

#include "models/common/circuits.hpp"
#include "models/encoder/encoder_logic.hpp"

namespace hdsim::models {
namespace {

/// As few as need no more groups than `most` would or, in runs, the most that divide a run.
std::uint64_t units_for(const hdc::Walk& walk, std::uint64_t most) {
  if (walk.run == 0) {
    return ceil_div(walk.places, ceil_div(walk.places, most));
  }
  std::uint64_t units = std::min(most, walk.run);
  while (walk.run % units != 0) {
    --units;
  }
  return units;
}

/// Of the encoders that have no RTL: each lane adds a term a cycle to a sum of its own.
std::vector<Path> add_free_lanes(PlanBuilder& step, const EncoderConfig& config,
                                 std::uint64_t lanes, std::uint64_t cycles) {
  const hdc::Encoder& encoder = config.encoder;
  const hdc::EncoderWork work = encoder.work();
  const std::uint64_t feature_bits = work.term_bits;
  const std::uint64_t sum_bits = work.accumulator_bits();
  step.add("feature_shift", actions::latch(feature_bits), work.regular_feature_reads,
           ceil_div(work.regular_feature_reads, cycles));
  if (work.irregular_feature_reads > 0) {
    step.add("feature_gather",
             actions::memory_read(feature_bits, encoder.features() * feature_bits, Supply::Logic),
             work.irregular_feature_reads, config.hardware.gather_ports);
  }
  step.add("negate", actions::negate(work.term_bits), work.terms, lanes);
  step.add("add", actions::add(sum_bits).after(1), work.terms, lanes);
  step.add("sum_register", actions::latch(sum_bits), work.terms, lanes);
  step.add("output_register", actions::latch(encoder.bits()), encoder.dimensions(),
           ceil_div(encoder.dimensions(), cycles));
  return {control_path, lookahead_path(work.term_bits) + adders_path(1, sum_bits)};
}

}  // namespace

EncoderSchedule::EncoderSchedule(const hdc::Walk& walk, std::uint64_t lanes,
                                 std::uint64_t elements_a_beat)
    : chunks(ceil_div(walk.terms, std::min(walk.most_at_once, lanes))),
      terms(ceil_div(walk.terms, chunks)),
      units(units_for(walk, std::max<std::uint64_t>(lanes / terms / walk.lanes_a_term, 1))),
      lead(ceil_div(walk.lead, units)),
      groups(lead + ceil_div(walk.places, units)),
      pieces(ceil_div(units, std::max<std::uint64_t>(elements_a_beat, 1))) {}

EncoderPlan::EncoderPlan(const EncoderConfig& config) {
  const hdc::Encoder& encoder = config.encoder;
  const EncoderHardware& hardware = config.hardware;
  const hdc::EncoderWork work = encoder.work();
  const bool bitwise = work.term_bits == 0;
  const std::uint64_t sample_bits = encoder.features() * encoder.config().feature_bits;
  lanes = hardware.lanes ? require_within("encoder.lanes", *hardware.lanes)
          : bitwise      ? require_within("encoder.bit_lanes", hardware.bit_lanes)
                         : require_within("encoder.adder_lanes", hardware.adder_lanes);
  require_within("encoder.gather_ports", hardware.gather_ports);

  sample_beats =
      ceil_div(sample_bits, require_within("stream.width_bits", config.stream.width_bits));
  if (work.walk) {
    schedule.emplace(*work.walk, lanes, config.stream.width_bits / encoder.bits());
  }
  const std::uint64_t cycles =
      std::max({schedule ? schedule->cycles() : ceil_div(work.terms, lanes),
                ceil_div(work.irregular_feature_reads, hardware.gather_ports),
                ceil_div(encoder.dimensions() * encoder.bits(), config.stream.width_bits)});
  sample.cycles = cycles + hardware.pipeline_cycles;

  period_cycles = std::max(sample_beats + sample.cycles, config.period_cycles);
  PlanBuilder step{sample.actions, parts, period_cycles};
  add_stage(step, "sample", config.stream, sample_bits);
  std::vector<Part> same_parts;
  PlanBuilder loading{load.actions, same_parts};
  add_stage(loading, "sample", config.stream, sample_bits);
  load.cycles = 1;

  // An ID-level lane takes a bit of an ID and one of a level in each of its cycles.
  Ram tables = Ram::sized(work.storage_bits,
                          bitwise ? 2 * std::min(lanes, encoder.dimensions())
                                  : ceil_div(work.regular_item_bits, cycles),
                          config.item_port_bits);
  item_banks = {faultsim::Site::Items, tables.banks, tables.port_bits};
  tables.supply = buffer_supply(config.lowered);
  load.actions.push_back(tables.writes("item_write", sample_bits));
  sample.actions.push_back(tables.reads("item_read", work.regular_item_bits));
  // One wrong control bit would shift every later dimension, so those stay at nominal voltage.
  Ram items = tables;
  items.supply = Supply::Nominal;
  const bool is_split = config.lowered && work.control_bits > 0;
  if (is_split) {
    const ActionCount control = items.reads("control_read", work.control_bits);
    sample.actions.back().count -= control.count;
    sample.actions.push_back(control);
  }
  item_memory = (is_split ? items : tables).part();
  if (work.irregular_item_bits > 0) {
    sample.actions.push_back(tables.reads("level_read", work.irregular_item_bits));
  }

  paths = schedule ? add_encoder_logic(step, config, *schedule)
                   : add_free_lanes(step, config, lanes, cycles);
}

}  // namespace hdsim::models
