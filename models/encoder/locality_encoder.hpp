#pragma once

#include "models/encoder/encoder.hpp"

namespace hdsim::models {

struct LocalityConfig {
  std::size_t features = 64;
  std::size_t dimensions = hdc::EncoderConfig().dimensions;
  std::size_t window = hdc::EncoderConfig().window;
  std::uint64_t seed = 1;
  EncoderHardware hardware{};
  double clock_mhz = default_clock_mhz;
};

/// ReHD's encoder: a dimension is the sign of a sum over a window of neighbouring features.
class LocalityEncoder : public Encoder {
 public:
  explicit LocalityEncoder(const sc_core::sc_module_name& name, const LocalityConfig& config = {})
      : Encoder(name, {.encoder = {{hdc::EncoderKind::Locality, config.dimensions, config.window},
                                   config.features,
                                   config.seed},
                       .hardware = config.hardware,
                       .clock_mhz = config.clock_mhz}) {}
};

}  // namespace hdsim::models
