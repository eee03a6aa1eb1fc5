#pragma once

#include <cstdint>
#include <vector>

#include "faultsim/fault_config.hpp"
#include "faultsim/layout.hpp"

namespace hdsim::faultsim {

struct MappedCell {
  Cell cell = 0;
  MapEffect effect = MapEffect::Flip;
  bool follows_supply = true;  ///< Whether a safe supply would spare it.
};

/// A stored bit by what it holds.
[[nodiscard]] NamedFault name_cell(const Layout& layout, Site site, Cell cell);

/// The cells that a map has failing at one voltage, laid over one site. Banks that a measurement
/// does not list are sound.
class FaultMap {
 public:
  /// Empty unless `faults` lists the kind `Map`. Throws std::invalid_argument if the map is missing
  /// or has a cell that its banks or the site lack.
  FaultMap(const Layout& layout, const FaultConfig& faults, std::uint64_t seed,
           Site site = Site::Classes);

  /// The model's cells that lie on failing ones.
  [[nodiscard]] std::vector<MappedCell> cells(std::uint64_t trial) const;

 private:
  void add_measured(const FaultConfig& faults);
  void add_named(const Layout& layout, const FaultConfig& faults, Site site);
  /// The measured bank under each bank of the model.
  [[nodiscard]] std::vector<std::uint64_t> placement(std::uint64_t trial) const;

  Cell model_cells_;
  Cell bank_cells_;
  bool shuffle_banks_;
  std::uint64_t seed_;
  std::uint64_t measured_banks_ = 0;
  std::vector<MappedCell> failing_;  // On the measured chip, in rising order.
  std::vector<MappedCell> named_;
};

}  // namespace hdsim::faultsim
