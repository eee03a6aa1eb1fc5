#include "models/trainer/trainer_plan.hpp"

#include <algorithm>

#include "hdc/quantizer.hpp"

namespace hdsim::models {

TrainerPlan::TrainerPlan(const TrainerConfig& config)
    : one_memory(hdc::is_one_memory({config.quantizer, config.model.word_bits})) {
  const faultsim::Layout layout = config.model.layout();
  require_within("classes", layout.classes, 1, Trailer::no_rival);
  const std::uint64_t own_bits =
      require_within("trainer.word_bits", config.hardware.word_bits.value_or(hdc::max_word_bits), 1,
                     hdc::max_word_bits);
  const std::uint64_t integer_bits = one_memory ? hdc::max_word_bits : own_bits;
  const std::uint64_t lanes = require_within("trainer.lanes", config.hardware.lanes);
  const std::uint64_t words = layout.dimensions;
  const std::uint64_t sweep_cycles = ceil_div(words, lanes);
  const std::uint64_t sample_bits = words * config.model.query_bits;

  sample.cycles = config.hardware.pipeline_cycles;
  const Ram fifo = PlanBuilder{sample.actions, parts}.add_input(config.stream, sample_bits);

  update.cycles = std::max(sweep_cycles, ceil_div(sample_bits, config.stream.width_bits));
  PlanBuilder updating{update.actions, parts};
  update.actions.push_back(fifo.reads("fifo_read", sample_bits));
  updating.add("add", actions::add(integer_bits), words, lanes);
  updating.add("sum_register", actions::latch(integer_bits), words, lanes);
  if (one_memory) {
    return;
  }

  const std::uint64_t class_bits = words * integer_bits;
  const Ram model = Ram::sized(layout.classes * class_bits, lanes * integer_bits, config.port_bits);
  const ActionCount read_class = model.reads("model_read", class_bits);
  parts.push_back(model.part());
  update.actions.push_back(read_class);
  update.actions.push_back(model.writes("model_write", class_bits));

  quantize = {sweep_cycles, {read_class}};
  if (layout.word_bits == 1) {
    return;  // The sign is a wire.
  }
  PlanBuilder quantizing{quantize.actions, parts};
  quantizing.add("saturate", actions::compare(integer_bits), words, lanes);
  if (config.quantizer != hdc::QuantizerKind::Clip) {
    // The reciprocal of the divisor needs no more bits than the word that it yields.
    quantizing.add("scale", actions::multiply(integer_bits, layout.word_bits), words, lanes);
    measure = {sweep_cycles, {read_class}};
    PlanBuilder measuring{measure.actions, parts};
    measuring.add("square", actions::square(integer_bits), words, lanes);
    measuring.add("square_add", actions::add(2 * integer_bits), words, lanes);
  }
}

}  // namespace hdsim::models
