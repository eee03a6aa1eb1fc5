#include "models/accelerator/validation.hpp"

#include <limits>
#include <stdexcept>
#include <string>

#include "models/accelerator/registers.hpp"

namespace hdsim::models {
namespace {

void require_within(const std::string& field, std::uint64_t value, std::uint64_t low = 1,
                    std::uint64_t high = std::numeric_limits<std::uint32_t>::max()) {
  if (value < low || value > high) {
    throw std::invalid_argument("the accelerator's " + field + " is " + std::to_string(value) +
                                ", but must be from " + std::to_string(low) + " to " +
                                std::to_string(high));
  }
}

}  // namespace

const HardwareConfig& validated(const HardwareConfig& hardware,
                                const ClassifierConfig& classifier) {
  require_within("classes", classifier.classes);
  require_within("dimensions", classifier.dimensions);
  require_within("query_bits", classifier.query_bits, 1, hdc::max_encoded_bits);
  require_within("quantizer.bits", classifier.quantizer.bits, 1, hdc::max_word_bits);
  require_within("memory.banks", hardware.memory.banks);
  require_within("memory.ports", hardware.memory.ports, 1, 2);
  require_within("memory.port_bits", hardware.memory.port_bits);
  require_within("search.lanes", hardware.search.lanes.value_or(1));
  require_within("search.hamming_lanes", hardware.search.hamming_lanes.value_or(1));
  require_within("search.cosine_lanes", hardware.search.cosine_lanes.value_or(1));
  require_within("stream.width_bits", hardware.stream.width_bits);
  require_within("stream.fifo_depth", hardware.stream.fifo_depth);
  require_within("dma.burst_bytes", hardware.dma.burst_bytes, sizeof(Prediction));
  require_within("dma.outstanding", hardware.dma.outstanding);
  require_within("bus.width_bits", hardware.bus.width_bits, 8);
  if (const std::optional<hdc::Encoder>& encoder = classifier.encoder) {
    const EncoderStageConfig& stage = hardware.encoder;
    require_within("dimensions", classifier.dimensions, encoder->dimensions(),
                   encoder->dimensions());
    require_within("query_bits", classifier.query_bits, encoder->bits(), encoder->bits());
    require_within("encoder.lanes", stage.lanes.value_or(1));
    require_within("encoder.adder_lanes", stage.lanes.value_or(stage.adder_lanes));
    require_within("encoder.bit_lanes", stage.lanes.value_or(stage.bit_lanes));
    require_within("encoder.gather_ports", stage.gather_ports);
  }
  if (classifier.training) {
    require_within("classes", classifier.classes, 1, Trailer::no_rival);
    require_within("trainer.lanes", hardware.trainer.lanes);
    require_within("trainer.word_bits", hardware.trainer.word_bits.value_or(1), 1,
                   hdc::max_word_bits);
  }
  return hardware;
}

}  // namespace hdsim::models
