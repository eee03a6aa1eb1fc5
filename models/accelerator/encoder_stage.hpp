#pragma once

#include <cstdint>
#include <vector>

#include "hdc/encoder.hpp"
#include "hdc/hypervectors.hpp"
#include "models/accelerator/plan.hpp"
#include "models/accelerator/stage.hpp"

namespace hdsim::models {

/// Turns a record's features into a packed hypervector, and passes its trailer through.
class EncoderStage : public Stage {
 public:
  EncoderStage(const sc_core::sc_module_name& name, const Clock& clock, std::size_t fifo_depth,
               const EncoderPlan& plan, hdc::Encoder encoder);

  [[nodiscard]] bool takes_part(const Task& task) const override { return task.encodes(); }

 private:
  void execute(const Task& task) override;
  void encode(std::span<const std::uint8_t> sample);

  hdc::Encoder encoder_;
  Cycles cycles_;
  hdc::Hypervectors encoded_;
  std::vector<std::uint8_t> record_;
  Tally samples_;
};

}  // namespace hdsim::models
