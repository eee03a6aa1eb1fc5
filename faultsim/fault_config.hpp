#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "core/named.hpp"
#include "faultsim/site.hpp"

namespace hdsim::faultsim {

/// Raised whenever the same seed comes to draw other faults. It belongs in a stored result's key.
inline constexpr int stream_version = 3;

enum class FaultKind {
  Transient,  ///< Every cell fails afresh on every read.
  Permanent,  ///< A trial is a chip, whose cells fail on every read below a voltage of their own.
  Map,        ///< The cells that a file lists fail on every read.
  Defect,     ///< A trial is a chip, with cells, rows or columns that fail at any voltage.
  Upset,      ///< A trial is a moment, with the strikes since the last scrub.
};

constexpr auto names(FaultKind) {
  return in_order<FaultKind>("transient", "permanent", "map", "defect", "upset");
}

/// What a faulty cell reads as. Razor sees only the first, since the others give both of its
/// samples the same wrong value.
enum class MapEffect {
  Flip,  ///< The read fails from low voltage.
  StuckAtZero,
  StuckAtOne,
  Upset,  ///< The cell holds the inverse of what was written.
};

constexpr auto names(MapEffect) {
  return in_order<MapEffect>("flip", "stuck-at-0", "stuck-at-1", "upset");
}

/// A cell that fails at and below a voltage.
struct MappedFault {
  double voltage_v = 0;
  std::uint32_t bank = 0;
  std::uint32_t row = 0;              ///< Below `BankConfig::rows`.
  std::uint32_t bit = 0;              ///< From the least significant; below `BankConfig::row_bits`.
  std::optional<MapEffect> effect{};  ///< Without a value, `MapConfig::effect`.
};

/// A faulty cell by what it holds, so that it is the same under any protection and in any banks.
struct NamedFault {
  Site site = Site::Classes;
  std::uint32_t class_index = 0;  ///< 0 in the other sites.
  std::uint32_t dimension = 0;    ///< Among the kept ones; of the items, the entry.
  std::uint32_t bit = 0;
  bool is_check_bit = false;          ///< Then `bit` counts those of the code over this word.
  std::optional<MapEffect> effect{};  ///< Without a value, `MapConfig::effect`.
  std::optional<double> voltage_v{};  ///< It fails at and below this; without a value, always.
  std::size_t line = 0;               ///< In its file, for messages.
};

/// Either list may be null. The points of a sweep share them.
struct MapConfig {
  std::shared_ptr<const std::vector<MappedFault>> faults;
  std::shared_ptr<const std::vector<NamedFault>> named;
  MapEffect effect = MapEffect::Flip;
  bool unpair = false;         ///< Of two faults half a row apart, keep only the lower bit.
  bool shuffle_banks = false;  ///< Each trial places the model in other banks of the map.
};

/// The blocks in which a map was measured.
struct BankConfig {
  std::uint32_t rows = 0;
  std::uint32_t row_bits = 0;

  [[nodiscard]] std::uint64_t bits() const { return std::uint64_t{rows} * row_bits; }
};

enum class DefectShape { Cell, Row, Column };

constexpr auto names(DefectShape) { return in_order<DefectShape>("cell", "row", "column"); }

/// Razor sees none of these.
enum class DefectEffect { StuckAtZero, StuckAtOne, Flip };

constexpr auto names(DefectEffect) {
  return in_order<DefectEffect>("stuck-at-0", "stuck-at-1", "flip");
}

struct DefectConfig {
  DefectShape shape = DefectShape::Cell;
  std::uint64_t count = 1;  ///< In each site of each chip.
  DefectEffect effect = DefectEffect::StuckAtZero;
};

struct UpsetConfig {
  std::uint64_t bits = 1;  ///< The neighbouring cells of a row that one strike inverts.
  std::optional<double> rate_per_bit_s{};  ///< Of strikes.
  std::optional<double> scrub_s{};         ///< From one scrub to the next.

  /// The strikes that a bit expects in a whole period; none unless both are given.
  [[nodiscard]] double strikes_a_bit() const {
    return rate_per_bit_s.value_or(0) * scrub_s.value_or(0);
  }
};

inline constexpr double max_clustering = 100;

/// How a memory fails at one operating point.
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
  /// If any are listed, only these bits of each class word fail. 0 is the least significant.
  std::vector<int> bit_positions;
  BankConfig bank;
  MapConfig map;
  DefectConfig defect;
  UpsetConfig upset;

  [[nodiscard]] bool has(FaultKind kind) const { return std::ranges::count(kinds, kind) > 0; }
  /// Whether it matters which cells share a bank or a row.
  [[nodiscard]] bool needs_floorplan() const {
    return clustering > 0 || has(FaultKind::Defect) || has(FaultKind::Upset);
  }
};

}  // namespace hdsim::faultsim
