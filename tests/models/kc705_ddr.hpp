#pragma once

#include "models/dram/config.hpp"

namespace hdsim::tests {

/// The KC705's DDR3-1600 module.
inline constexpr models::DdrConfig kc705_ddr{.clock_mhz = 800,
                                             .bus_bits = 64,
                                             .banks = 8,
                                             .rows = 16384,
                                             .row_bytes = 8192,
                                             .queue_depth = 32,
                                             .controller_cycles = 1,
                                             .scheduler = models::DdrPolicy::FirstReady,
                                             .timing = {.cl = 11,
                                                        .cwl = 8,
                                                        .rcd = 11,
                                                        .rp = 11,
                                                        .ras = 28,
                                                        .rtp = 6,
                                                        .wr = 12,
                                                        .wtr = 6,
                                                        .ccd = 4,
                                                        .rrd = 5,
                                                        .faw = 24,
                                                        .rfc = 88,
                                                        .refi = 6240}};

}  // namespace hdsim::tests
