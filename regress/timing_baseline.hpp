#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "study/results/results.hpp"

namespace hdsim::regress {

/// A point's figures by name: `PHASE.QUANTITY` for the whole, `PHASE.MODULE.QUANTITY` for a part.
using TimingFigures = std::map<std::string, double>;
/// By each point's swept values.
using TimingBaseline = std::map<std::string, TimingFigures>;

[[nodiscard]] TimingBaseline timing_baseline(const study::Results& results);

/// Throws InputError.
[[nodiscard]] TimingBaseline read_baseline(const std::filesystem::path& file);
/// Throws InputError if `file` is there and is no baseline.
void require_room_for_baseline(const std::filesystem::path& file);
void write_baseline(const std::filesystem::path& file, const TimingBaseline& baseline);

}  // namespace hdsim::regress
