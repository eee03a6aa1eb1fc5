#pragma once

#include <systemc>
#include <tlm>

#include "models/accelerator/register_file.hpp"
#include "models/common/between_edges.hpp"
#include "models/guard/flip_report.hpp"

namespace hdsim::models {

/// Adds the flipped bits that the guard notices to their registers, and holds each against its
/// limit.
class ErrorCounters : public sc_core::sc_module, public tlm::tlm_analysis_if<FlipReport> {
 public:
  ErrorCounters(const sc_core::sc_module_name& name, RegisterFile& registers);

  void write(const FlipReport& report) override { arrivals_.post(report.flips, report.time); }

 private:
  void add(const faultsim::FlipCounts& flips);

  RegisterFile& registers_;
  BetweenEdges<faultsim::FlipCounts> arrivals_;
};

}  // namespace hdsim::models
