#pragma once

#include "study/keys/key.hpp"

/// The provisos that more than one part of the key table uses.
namespace hdsim::study::only {

/// Whether a supply can change the clock.
inline bool voltage_sets_clock(const Point& point) {
  return !point.platform.technology.delay.empty() ||
         point.platform.accelerator.clock_mhz == platforms::fastest_clock;
}

/// Whether that of the memory can.
inline bool memory_sets_clock(const Point& point) {
  return !point.platform.technology.delay.empty() ||
         (voltage_sets_clock(point) && point.platform.technology.stores_in_standard_cells());
}

inline bool searches_voltage(const Point& point) {
  return point.memory.supply.mode == Supply::Mode::LowestSafe;
}

inline constexpr Proviso without_import{[](const Point& point) { return point.import.empty(); },
                                        "without model.import"};

inline constexpr Proviso with_id_level{
    [](const Point& point) { return point.encoder_kind() == hdc::EncoderKind::IdLevel; },
    "with the id-level encoder"};

inline constexpr Proviso with_sparse{
    [](const Point& point) { return point.encoder_kind() == hdc::EncoderKind::Sparse; },
    "with the sparse encoder"};

inline constexpr Proviso with_wide_words{
    [](const Point& point) { return point.model.quantizer.bits > 1; }, "with model.bits above 1"};

inline constexpr Proviso with_random_faults{
    [](const Point& point) {
      return point.memory.faults.has(faultsim::FaultKind::Transient) ||
             point.memory.faults.has(faultsim::FaultKind::Permanent);
    },
    "with transient or permanent faults"};

inline constexpr Proviso with_map{
    [](const Point& point) { return point.memory.faults.has(faultsim::FaultKind::Map); },
    "with map among memory.faults"};

inline constexpr Proviso with_upsets{
    [](const Point& point) { return point.memory.faults.has(faultsim::FaultKind::Upset); },
    "with upset among memory.faults", true};

inline constexpr Proviso with_code{
    [](const Point& point) { return scheme_of(point.memory.protection.scheme).uses_code(); },
    "with parity or secded"};

inline constexpr Proviso with_razor{
    [](const Point& point) { return scheme_of(point.memory.protection.scheme).uses_razor; },
    "with word-mask or bit-mask"};

inline constexpr Proviso on_an_asic{
    [](const Point& point) { return point.platform.technology.fabric == energy::Fabric::Asic; },
    "with platform.fabric: asic"};

inline constexpr Proviso with_sram{
    [](const Point& point) { return !point.platform.technology.stores_in_standard_cells(); },
    "with memory.cells: sram"};

inline constexpr Proviso with_rate{
    [](const Point& point) { return point.workload.rate_hz.has_value(); },
    "with a number as workload.rate_hz", true};

inline constexpr Proviso with_ddr{
    [](const Point& point) { return point.platform.input == platforms::Input::Ddr; },
    "with platform.input: ddr"};

}  // namespace hdsim::study::only
