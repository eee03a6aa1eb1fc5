#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include <systemc>
#include <tlm>

#include "faultsim/fault_config.hpp"
#include "faultsim/outcome.hpp"
#include "models/accelerator/config.hpp"
#include "models/accelerator/task.hpp"
#include "models/guard/flip_report.hpp"

namespace hdsim::models {

/// What lies between the accelerator's two DMA channels. `Pipeline` is the transaction-level one;
/// another, such as RTL behind a bridge, can take its place.
class Datapath : public sc_core::sc_module {
 public:
  /// A blocking write brings or takes a record, whose index in its task is the address.
  tlm::tlm_target_socket<> input{"input"};
  tlm::tlm_initiator_socket<> output{"output"};
  tlm::tlm_analysis_port<FlipReport> noticed{"noticed"};  ///< Feeds the error counters.

  /// Whether it has the blocks for `task`, and is in a state to carry it out.
  [[nodiscard]] virtual bool accepts(const Task& task) const = 0;
  /// Prepares for the records of `task`, and returns at once.
  virtual void begin(const Task& task) = 0;
  /// Suspends the calling thread until the task's last record has left, and returns that time.
  virtual sc_core::sc_time drain() = 0;
  /// Its bits of the status register: `bad_label` since the last call, and `settled`.
  virtual std::uint32_t take_status() = 0;

  /// From now on the lowered sites fail as `faults` says. This may come in the middle of a
  /// task, so no read may run ahead of the kernel.
  virtual void set_faults(const faultsim::FaultConfig& faults) = 0;
  /// Picks the chip, and the draw of transient faults.
  virtual void set_trial(std::uint64_t trial) = 0;
  /// What became of the flipped bits since the last call.
  virtual faultsim::FlipCounts take_flips() = 0;

 protected:
  using sc_module::sc_module;
};

using DatapathFactory = std::function<std::unique_ptr<Datapath>(const Blocks&)>;

}  // namespace hdsim::models
