#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "faultsim/bit_string.hpp"
#include "faultsim/cell_sampler.hpp"
#include "faultsim/chip.hpp"
#include "faultsim/fault_config.hpp"
#include "faultsim/layout.hpp"

namespace hdsim::faultsim {

/// The failures of one memory. They depend on the constructor's arguments, the trial, the query and
/// the stored bits alone, so reads may come in any order. They are cheapest trial by trial and
/// query by query.
class FaultSource {
 public:
  /// Each site draws its own faults from the same `seed`.
  FaultSource(const Layout& layout, const FaultConfig& faults, std::uint64_t seed,
              const Banks& banks = {});

  /// The mask of the bits that this read gets wrong in the `Layout::stored_bytes` of a class, valid
  /// until the next call; empty if there are none.
  std::span<const std::uint8_t> flips(const ClassRead& read, std::span<const std::uint8_t> bits);

  /// True only if no class has a flip in this query, so that `corrupt` would change nothing.
  [[nodiscard]] bool spares(std::uint64_t trial, std::uint64_t query);

  /// False only if this read has no flip.
  [[nodiscard]] bool may_flip(const ClassRead& read);

  /// The flips of a class that holds `stored`, valid until the next call.
  [[nodiscard]] const BitString& flips(const ClassRead& read, const BitString& stored);

  /// The stuck cells of a class; null if it has none. Valid until another trial is asked for.
  [[nodiscard]] const BitString* stuck(std::uint64_t trial, std::size_t class_index);
  /// Whether the chip of any trial can have one.
  [[nodiscard]] bool may_stick() const { return chip_.may_stick(); }

  /// Whether any flip can differ between the queries of a trial.
  [[nodiscard]] bool transient() const { return transient_; }
  /// Whether transient flips are rare enough for `transient_cells`.
  [[nodiscard]] bool sparse() const;
  /// The flips of a whole `memory`, a class a row, in rising order: those of one query, valid until
  /// the next call, and those that every query of a trial has as well.
  [[nodiscard]] std::span<const Cell> transient_cells(std::uint64_t trial, std::uint64_t query,
                                                      std::span<const BitString> memory);
  [[nodiscard]] std::vector<Cell> lasting_cells(std::uint64_t trial,
                                                std::span<const BitString> memory);

  /// What a map must list to give the faults that last for a trial.
  [[nodiscard]] std::vector<NamedFault> lasting_faults(std::uint64_t trial,
                                                       std::span<const BitString> memory);

  /// The mean number of flips when all of `memory` is read once; unknown with a map or defects.
  [[nodiscard]] std::optional<double> expected_flips(std::span<const BitString> memory) const;

 private:
  /// Transient faults of the cells that hold one value, or of all cells.
  struct Layer {
    CellSampler sampler;
    std::optional<bool> value;
  };

  void add_lasting(const LastingFaults& lasting, const BitString& stored);

  Layout layout_;
  Site site_;
  Cell class_cells_;
  bool transient_ = false;
  std::optional<Rates> combined_rates_;
  std::vector<Layer> layers_;
  Chip chip_;

  BitString flipped_;
  BitString layer_flips_;
  BitString bits_;
  std::vector<Cell> cells_;
};

}  // namespace hdsim::faultsim
