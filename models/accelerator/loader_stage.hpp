#pragma once

#include "models/accelerator/class_port.hpp"
#include "models/accelerator/config.hpp"
#include "models/accelerator/stage.hpp"

namespace hdsim::models {

/// Moves classes between the stream and the associative memory, at the pace of the stream.
class LoaderStage : public Stage {
 public:
  tlm_utils::simple_initiator_socket<LoaderStage> memory{"memory"};

  LoaderStage(const sc_core::sc_module_name& name, const Clock& clock, const StreamConfig& stream,
              const ClassifierConfig& classifier);

  [[nodiscard]] bool takes_part(const Task& task) const override { return task.moves_model(); }

 private:
  void execute(const Task& task) override;

  ClassPort port_;
};

}  // namespace hdsim::models
