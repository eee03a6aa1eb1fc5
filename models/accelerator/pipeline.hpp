#pragma once

#include <optional>
#include <vector>

#include "models/accelerator/datapath.hpp"
#include "models/accelerator/loader.hpp"
#include "models/accelerator/stream_switch.hpp"
#include "models/common/wiring.hpp"
#include "models/encoder/encoder.hpp"
#include "models/guard/razor_guard.hpp"
#include "models/memory/sram.hpp"
#include "models/search/cosine_search.hpp"
#include "models/trainer/trainer.hpp"

namespace hdsim::models {

/// The blocks as one datapath. A task passes through the stages that it needs:
///
///     input -> loader -> encoder -> search -> trainer -> output
///                 '-------------------+---------'
///                                   guard -> memory
class Pipeline : public Datapath {
 public:
  Pipeline(const sc_core::sc_module_name& name, const Blocks& blocks, bool monitored);

  [[nodiscard]] bool accepts(const Task& task) const override;
  void begin(const Task& task) override;
  sc_core::sc_time drain() override;
  std::uint32_t take_status() override;
  void set_faults(const faultsim::FaultConfig& faults) override;
  void set_trial(std::uint64_t trial) override;
  faultsim::FlipCounts take_flips() override;

 private:
  /// Puts `stage` after those that the task has so far.
  void chain(Stage& stage, std::uint64_t records);

  Loader loader_;
  CosineSearch search_;
  RazorGuard guard_;
  Sram memory_;
  std::optional<Encoder> encoder_;
  std::optional<Trainer> trainer_;
  std::vector<Stage*> stages_{&loader_,
                              &search_};  ///< By their port of the switch; its last is ours.
  StreamSwitch switch_;
  sc_core::sc_fifo<sc_core::sc_time> refreshed_{"refreshed", 1};
  Wiring wiring_;
  Task task_;
  std::size_t last_port_ = 0;  ///< Of the chain.
};

}  // namespace hdsim::models
