#pragma once

#include <cstdint>
#include <vector>

#include "faultsim/fault_config.hpp"
#include "faultsim/layout.hpp"

namespace hdsim::faultsim {

struct MappedCell {
  Cell cell = 0;
  MapEffect effect = MapEffect::Flip;
};

/// A measured chip's failing cells at one voltage, laid over a model. Banks that the measurement
/// does not list are sound.
class FaultMap {
 public:
  /// Empty unless `faults` lists the kind `Map`. Throws std::invalid_argument if the map is missing
  /// or does not fit the banks' shape.
  FaultMap(const Layout& layout, const FaultConfig& faults, std::uint64_t seed);

  /// The model's cells that lie on failing ones.
  [[nodiscard]] std::vector<MappedCell> cells(std::uint64_t trial) const;

 private:
  /// The measured bank under each bank of the model.
  [[nodiscard]] std::vector<std::uint64_t> placement(std::uint64_t trial) const;

  Cell model_cells_;
  Cell bank_cells_;
  bool shuffle_banks_;
  std::uint64_t seed_;
  std::uint64_t measured_banks_ = 0;
  std::vector<MappedCell> failing_;  // On the measured chip, in rising order.
};

}  // namespace hdsim::faultsim
