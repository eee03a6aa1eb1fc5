#pragma once

#include "models/accelerator/config.hpp"

namespace hdsim::tests {

/// An accelerator whose clock has no whole period and whose widths divide nothing.
inline constexpr models::HardwareConfig small_hardware{
    .clock_mhz = 173,
    .encoder =
        {.lanes = {}, .adder_lanes = 7, .bit_lanes = 96, .gather_ports = 3, .pipeline_cycles = 4},
    .memory = {.banks = 3, .ports = 1, .port_bits = 32, .latency_cycles = 2},
    .guard = {.latency_cycles = 1, .code_cycles = 2},
    .search = {.lanes = {}, .hamming_lanes = {}, .cosine_lanes = {}, .pipeline_cycles = 5},
    .trainer = {.lanes = 9, .pipeline_cycles = 3},
    .stream = {.width_bits = 64, .fifo_depth = 2},
    .controller = {.access_cycles = 2, .start_cycles = 4},
    .dma = {.burst_bytes = 128, .outstanding = 4},
    .bus = {.width_bits = 64, .latency_cycles = 2}};

}  // namespace hdsim::tests
