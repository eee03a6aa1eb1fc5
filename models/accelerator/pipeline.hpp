#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <systemc>
#include <tlm>

#include "models/accelerator/associative_memory.hpp"
#include "models/accelerator/collector.hpp"
#include "models/accelerator/encoder_stage.hpp"
#include "models/accelerator/loader_stage.hpp"
#include "models/accelerator/memory_guard.hpp"
#include "models/accelerator/search_stage.hpp"
#include "models/accelerator/stream_switch.hpp"
#include "models/accelerator/trainer_stage.hpp"
#include "models/bus/dma_reader.hpp"
#include "models/bus/dma_writer.hpp"
#include "models/bus/interconnect.hpp"
#include "models/common/wiring.hpp"

namespace hdsim::models {

/// The accelerator's datapath. A task passes through the stages that it needs:
///
///     reader -> loader -> encoder -> search -> trainer -> collector -> writer
///                  '-------------------+---------'
///                                    guard -> memory
class Pipeline : public sc_core::sc_module {
 public:
  tlm::tlm_initiator_socket<> dma{"dma"};

  Interconnect interconnect;
  DmaReader reader;
  LoaderStage loader;
  std::optional<EncoderStage> encoder;
  SearchStage search;
  MemoryGuard guard;
  AssociativeMemory memory;
  std::optional<TrainerStage> trainer;
  Collector collector;
  DmaWriter writer;

  Pipeline(const sc_core::sc_module_name& name, const Clock& clock, const HardwareConfig& hardware,
           const ClassifierConfig& classifier, bool monitored);

  /// Chains the stages of `task` and starts them. They wait for the reader's records.
  void begin(const Task& task);
  /// Suspends the calling thread until the task's last write is answered, and returns that time.
  sc_core::sc_time drain();

 private:
  std::vector<Stage*> stages_;  ///< In the order in which a record meets them.
  StreamSwitch switch_;
  sc_core::sc_fifo<sc_core::sc_time> refreshed_{"refreshed", 1};
  Wiring wiring_;
};

}  // namespace hdsim::models
