#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "core/observer.hpp"
#include "formats/table.hpp"
#include "study/config/study.hpp"

namespace hdsim::study {

inline constexpr std::uint64_t most_gate_queries = 32;

struct GateRequest {
  std::optional<std::filesystem::path> liberty;  ///< Without one, a Xilinx 7-series FPGA.
  std::filesystem::path folder;
  std::uint64_t queries = 0;  ///< 0 for as many as take some seconds.
};

struct GateCheck {
  Table table;                ///< As in gates.csv.
  std::uint64_t queries = 0;  ///< That the netlist answered rightly.
};

/// Synthesizes a study's one design, and writes gates.csv and netlist.v. Throws InputError for a
/// study or a library that cannot be used, and std::runtime_error if a tool fails.
GateCheck check_against_gates(const Study& study, const GateRequest& request, Observer& observer);

}  // namespace hdsim::study
