#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "core/named.hpp"

namespace hdsim::faultsim {

/// Raised whenever the same seed comes to draw other faults. It belongs in a stored result's key.
inline constexpr int stream_version = 1;

enum class FaultKind {
  Transient,  ///< Every cell fails afresh on every read.
  Permanent,  ///< A trial is a chip, whose cells fail on every read below a voltage of their own.
  Map,        ///< The cells that a measurement lists fail on every read.
};

constexpr auto names(FaultKind) { return in_order<FaultKind>("transient", "permanent", "map"); }

/// What a cell of a fault map reads as. A flip is a read that fails, which Razor sees. A stuck cell
/// gives both of Razor's samples the same wrong value.
enum class MapEffect { Flip, StuckAtZero, StuckAtOne };

constexpr auto names(MapEffect) { return in_order<MapEffect>("flip", "stuck-at-0", "stuck-at-1"); }

/// A cell that fails at and below a voltage.
struct MappedFault {
  double voltage_v = 0;
  std::uint32_t bank = 0;
  std::uint32_t row = 0;              ///< Below `BankConfig::rows`.
  std::uint32_t bit = 0;              ///< From the least significant; below `BankConfig::row_bits`.
  std::optional<MapEffect> effect{};  ///< Without a value, `MapConfig::effect`.
};

struct MapConfig {
  std::shared_ptr<const std::vector<MappedFault>> faults;  ///< Shared by the points of a sweep.
  MapEffect effect = MapEffect::Flip;
  bool unpair = false;         ///< Of two faults half a row apart, keep only the lower bit.
  bool shuffle_banks = false;  ///< Each trial places the model in other banks of the map.
};

/// The blocks that the memory is built from. Only clustering and maps need them.
struct BankConfig {
  std::uint32_t rows = 0;
  std::uint32_t row_bits = 0;

  [[nodiscard]] std::uint64_t bits() const { return std::uint64_t{rows} * row_bits; }
};

inline constexpr double max_clustering = 100;

/// How the associative memory fails at one operating point.
struct FaultConfig {
  double ber = 0;        ///< From 0 to `max_ber`; the error curve gives it for a voltage.
  double voltage_v = 0;  ///< Only a map looks at it.
  /// Each strikes as it would alone, and a cell fails if any of them hits it.
  std::vector<FaultKind> kinds{FaultKind::Transient};
  double transient_scale = 1;  ///< Transient faults strike at this multiple of `ber`.
  /// Stored ones fail at `2 * share * ber` and stored zeros at `2 * (1 - share) * ber`.
  double one_to_zero_share = 0.5;
  /// The variance of the banks' relative weakness, from 0 (all alike) to `max_clustering`.
  double clustering = 0;
  /// If any are listed, only these bits of each word fail. 0 is the least significant.
  std::vector<int> bit_positions;
  BankConfig bank;
  MapConfig map;

  [[nodiscard]] bool has(FaultKind kind) const { return std::ranges::count(kinds, kind) > 0; }
};

}  // namespace hdsim::faultsim
