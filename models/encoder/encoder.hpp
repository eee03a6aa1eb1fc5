#pragma once

#include <cstdint>
#include <vector>

#include "models/common/stage.hpp"
#include "models/encoder/encoder_plan.hpp"

namespace hdsim::models {

/// Turns a record's features into a packed hypervector, and passes on whatever follows them. Its
/// config may hold any kind of encoder.
class Encoder : public Stage {
 public:
  explicit Encoder(const sc_core::sc_module_name& name, const EncoderConfig& config = {});

  /// What it computes, with which software can encode a training set alike.
  [[nodiscard]] const hdc::Encoder& function() const { return encoder_; }

 private:
  void process(std::span<const std::uint8_t> sample) override;

  hdc::Encoder encoder_;
  EncoderPlan plan_;
  hdc::Hypervectors encoded_;
  std::vector<std::uint8_t> record_;
  Tally samples_{*this, plan_.sample.actions};
};

}  // namespace hdsim::models
