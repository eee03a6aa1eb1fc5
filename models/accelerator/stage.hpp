#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include <systemc>
#include <tlm>
#include <tlm_utils/simple_initiator_socket.h>

#include "models/accelerator/planned_module.hpp"
#include "models/accelerator/task.hpp"
#include "models/common/local_time.hpp"
#include "models/common/stream_fifo.hpp"

namespace hdsim::models {

/// A stage of the pipeline: a thread that takes records from a bounded FIFO and passes records on.
class Stage : public PlannedModule {
 public:
  tlm::tlm_target_socket<> input{"input"};
  tlm_utils::simple_initiator_socket<Stage> output{"output"};

  /// Whether the records of `task` pass through this stage.
  [[nodiscard]] virtual bool takes_part(const Task& task) const = 0;
  /// Sets the stage to work from `task.start`, and returns at once.
  void begin(const Task& task);
  /// Suspends the calling thread until the stage is idle. Returns the time at which it became so,
  /// which may be ahead of the kernel's or behind it.
  sc_core::sc_time await_idle();

 protected:
  Stage(const sc_core::sc_module_name& name, const Clock& clock, std::size_t fifo_depth);

  virtual void execute(const Task& task) = 0;

  /// The next record. It keeps its slot, and stays valid, until `release`.
  std::span<const std::uint8_t> receive() { return fifo_.front(time_).bytes; }
  void release();
  /// Passes on the record `index`, blocked until there is room for it.
  void send(std::uint64_t index, std::span<const std::uint8_t> record);
  void send_prediction(std::uint64_t index, Prediction prediction);

  LocalTime time_{*this};

 private:
  SC_HAS_PROCESS(Stage);

  void run();

  StreamFifo fifo_;
  std::optional<Task> task_;
  sc_core::sc_event begun_;
  sc_core::sc_event ended_;
  tlm::tlm_generic_payload payload_;
};

}  // namespace hdsim::models
