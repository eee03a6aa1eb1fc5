#pragma once

#include <cstdint>
#include <functional>
#include <iosfwd>

#include "study/results/results.hpp"

namespace hdsim::study {

[[nodiscard]] inline double to_seconds(std::uint64_t picoseconds) {
  return static_cast<double>(picoseconds) / 1e12;
}

using PhaseVisitor =
    std::function<void(const PointResult& point, const platforms::PhaseResult& phase,
                       const platforms::PhaseEnergy& energy)>;

/// Prices each phase of each feasible point in turn.
void for_each_phase(const Results& results, const PhaseVisitor& visit);

// These can run to millions of rows, so they are written as they are made.

/// A row a phase.
void write_phases_csv(std::ostream& stream, const Results& results);
/// A row for each action of each module in each phase.
void write_energy_csv(std::ostream& stream, const Results& results);
/// A row for each module in each phase.
void write_modules_csv(std::ostream& stream, const Results& results);
void write_blocks_csv(std::ostream& stream, const Results& results);

}  // namespace hdsim::study
