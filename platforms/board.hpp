#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>

#include <systemc>

#include "models/accelerator/accelerator.hpp"
#include "models/bus/stream_buffer.hpp"
#include "models/common/trace.hpp"
#include "models/common/wiring.hpp"
#include "models/dram/ddr3.hpp"
#include "platforms/host.hpp"
#include "platforms/simulate.hpp"
#include "platforms/totals.hpp"

namespace hdsim::platforms {

/// A host, an accelerator and the memory that they share.
class Board : public sc_core::sc_module {
 public:
  const MemoryMap map;
  Host host{"host"};
  models::Accelerator accelerator;

  /// The clock is that of `phase`.
  Board(const sc_core::sc_module_name& name, const Design& design, Phase phase,
        const RunOptions& options, const models::DatapathFactory& make_datapath);

  /// The host reaches memory by debug transport, so placing samples there costs nothing.
  void poke(std::uint64_t address, std::span<const std::byte> bytes);
  void peek(std::uint64_t address, std::span<std::byte> bytes);

  /// What the board does during `work`, a part of the host's program.
  [[nodiscard]] Totals measure(const std::function<void()>& work);

  /// If traces were asked for, starts one that `write_traces` names after `phase`.
  void trace(Phase phase);
  void write_traces() const;

 private:
  [[nodiscard]] Totals totals();
  void debug_access(tlm::tlm_generic_payload& payload);
  tlm::tlm_target_socket<>& memory_socket();

  std::optional<models::Ddr3> ddr_;
  std::optional<models::StreamBuffer> stream_;
  sc_core::sc_signal<bool> interrupt_{"interrupt"};
  models::Wiring wiring_;
  std::filesystem::path trace_stem_;
  std::deque<std::pair<Phase, models::Trace>> traces_;
};

/// Builds a board in a child process, runs `program` on its host, and returns what that returns.
[[nodiscard]] Simulation run_on_board(const Design& design, Phase phase, const RunOptions& options,
                                      const std::function<Simulation(Board&)>& program,
                                      const models::DatapathFactory& make_datapath = {});

}  // namespace hdsim::platforms
