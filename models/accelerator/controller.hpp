#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <systemc>

#include "models/accelerator/datapath.hpp"
#include "models/accelerator/dma_unit.hpp"
#include "models/accelerator/register_file.hpp"

namespace hdsim::models {

/// Carries out the commands written to its registers, one at a time: it checks each, sets the
/// datapath going, feeds the reader its addresses, and reports the end.
class Controller : public Module {
 public:
  RegisterFile registers;

  Controller(const sc_core::sc_module_name& name, const Clock& clock,
             const ControllerConfig& config, ClassifierConfig classifier, DmaUnit& dma,
             Datapath& datapath);

  /// When the fetch of each record of the last task began.
  [[nodiscard]] const std::vector<sc_core::sc_time>& fetch_times() const { return fetch_times_; }

 private:
  SC_HAS_PROCESS(Controller);

  void on_write(Register name, const sc_core::sc_time& time);
  [[nodiscard]] Task latch_task(const sc_core::sc_time& time) const;
  [[nodiscard]] bool can_carry_out(const Task& task) const;
  void start(const Task& task);
  void begin_pass(const Task& task);
  void await_pass();
  /// Sends the records of the epoch that has just ended past the search again.
  void score_epoch();
  /// Lets the reader fetch the task's first `records`.
  void fetch_up_to(std::uint64_t records, const sc_core::sc_time& time);
  [[nodiscard]] std::uint64_t record_bytes(const Task& task) const;
  void complete_tasks();

  Cycles start_cycles_;
  ClassifierConfig classifier_;
  DmaUnit& dma_;
  Datapath& datapath_;
  std::optional<Task> task_;
  std::vector<std::uint32_t> order_;  ///< Of a retraining epoch; empty for any other task.
  std::size_t epochs_ = 0;
  std::uint64_t released_ = 0;
  std::uint64_t next_read_ = 0;  ///< No pass over the memory has had this number or a higher one.
  bool first_is_fresh_ = false;  ///< The host has written `First` since its last command.
  std::vector<sc_core::sc_time> fetch_times_;
  sc_core::sc_event started_;
};

}  // namespace hdsim::models
