#include "models/dram/config.hpp"

#include <fmt/format.h>

namespace hdsim::models {

std::string flaw_in(const DdrConfig& config) {
  const DdrTiming& t = config.timing;
  if (config.banks == 0 || config.banks > DdrConfig::max_banks) {
    return fmt::format("there must be 1 to {} banks", DdrConfig::max_banks);
  }
  if (config.rows == 0 || config.queue_depth == 0 || config.controller_cycles == 0) {
    return "rows, queue_depth and controller_cycles must each be at least 1";
  }
  if (config.bus_bits == 0 || config.row_bytes == 0 ||
      config.row_bytes % config.burst_bytes() != 0) {
    return fmt::format("a row of {} bytes does not hold a whole number of bursts of {} bytes",
                       config.row_bytes, config.burst_bytes());
  }
  if (t.ccd < DdrConfig::burst_cycles) {
    return fmt::format("tCCD ({}) is shorter than a burst's {} cycles", t.ccd,
                       DdrConfig::burst_cycles);
  }
  if (t.cwl > t.cl) {
    return fmt::format("CWL ({}) is longer than CL ({})", t.cwl, t.cl);
  }
  // A generous bound on closing the rows, refreshing and serving one burst.
  const std::uint64_t round = t.cl + t.cwl + t.rcd + t.rp + t.ras + t.rtp + t.wr + t.wtr + t.ccd +
                              t.rrd + t.faw + t.rfc + DdrConfig::burst_cycles;
  if (t.refi <= round) {
    return fmt::format(
        "tREFI ({}) leaves no time between refreshes; with the other timings it must be over {}",
        t.refi, round);
  }
  return "";
}

}  // namespace hdsim::models
