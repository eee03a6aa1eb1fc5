#pragma once

#include <array>
#include <map>
#include <string>
#include <string_view>

#include "formats/table.hpp"
#include "study/results/results.hpp"

namespace hdsim::regress {

/// Format 1 had only `points`, and none of the `lead_figures`.
inline constexpr int baseline_format = 2;

/// The columns of `results.csv` that are guarded, in the order in which they are shown.
inline constexpr auto lead_figures =
    std::to_array<std::string_view>({"latency_s", "throughput_hz", "energy_j", "on_chip_energy_j",
                                     "area_m2", "luts", "bram36", "dsps", "predictions_hash"});

/// A point's figures by name: those, `PHASE.QUANTITY`, and `PHASE.MODULE.QUANTITY`. Each is a
/// double, but for the hash.
using TimingFigures = std::map<std::string, Cell>;
/// The text of each key.
using Settings = std::map<std::string, std::string>;

struct TimingBaseline {
  int format = baseline_format;
  std::string study{};                            ///< Its name.
  Settings settings{};                            ///< Those that all its points share.
  std::map<std::string, TimingFigures> points{};  ///< By their swept values, as `KEY=VALUE, ...`.
};

[[nodiscard]] TimingBaseline timing_baseline(const study::Results& results);

}  // namespace hdsim::regress
