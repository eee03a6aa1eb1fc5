#include "platforms/memory_map.hpp"

#include <limits>

#include "core/integers.hpp"
#include "hdc/words.hpp"
#include "models/common/config.hpp"

namespace hdsim::platforms {

MemoryMap::MemoryMap(const Design& design)
    : capacity_bytes(design.platform.input == Input::Ddr
                         ? design.platform.ddr.capacity_bytes()
                         : std::numeric_limits<std::int64_t>::max()),
      burst_bytes(design.platform.ddr.burst_bytes()),
      class_bytes(
          hdc::packed_bytes(design.classifier.dimensions, design.classifier.quantizer.bits)),
      encoded_bytes(hdc::packed_bytes(design.classifier.dimensions, design.classifier.query_bits)),
      sample_bytes(design.classifier.encoder ? design.classifier.encoder->sample_bytes()
                                             : encoded_bytes) {}

Region MemoryMap::region(std::uint64_t address, std::uint64_t record_bytes) const {
  return {address, ceil_div(record_bytes, burst_bytes) * burst_bytes};
}

Region MemoryMap::training_samples() const {
  return region(0, sample_bytes + sizeof(models::Trailer));
}

Region MemoryMap::training_encodings(std::uint64_t samples) const {
  return region(training_samples().at(samples), encoded_bytes + sizeof(models::Trailer));
}

}  // namespace hdsim::platforms
