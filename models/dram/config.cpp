#include "models/dram/config.hpp"

#include <string>

#include <fmt/core.h>

#include "core/input_error.hpp"

namespace hdsim::models {

void validate(const DdrConfig& config) {
  const auto require = [](bool holds, const std::string& cause) {
    if (!holds) {
      throw InputError({"platform.ddr"}, cause);
    }
  };
  const DdrTiming& t = config.timing;
  require(config.banks > 0 && config.banks <= DdrConfig::max_banks,
          fmt::format("there must be 1 to {} banks", DdrConfig::max_banks));
  require(config.rows > 0 && config.queue_depth > 0 && config.controller_cycles > 0,
          "rows, queue_depth and controller_cycles must each be at least 1");
  require(config.bus_bits > 0 && config.row_bytes > 0 && config.row_bytes % config.bus_bits == 0,
          fmt::format("a row of {} bytes does not hold a whole number of bursts of {} bytes",
                      config.row_bytes, config.burst_bytes()));
  require(t.ccd >= DdrConfig::burst_cycles,
          fmt::format("tCCD is shorter than a burst's {} cycles", DdrConfig::burst_cycles));
  require(t.cwl <= t.cl, fmt::format("CWL ({}) is longer than CL ({})", t.cwl, t.cl));
  // A generous bound on closing the rows, refreshing and serving one burst.
  const std::uint64_t round = t.cl + t.cwl + t.rcd + t.rp + t.ras + t.rtp + t.wr + t.wtr + t.ccd +
                              t.rrd + t.faw + t.rfc + DdrConfig::burst_cycles;
  require(t.refi > round, fmt::format("tREFI ({}) leaves no time between refreshes; with the other "
                                      "timings it must be over {}",
                                      t.refi, round));
}

}  // namespace hdsim::models
