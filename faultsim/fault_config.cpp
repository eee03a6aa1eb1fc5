#include "faultsim/fault_config.hpp"

#include <algorithm>

namespace hdsim::faultsim {

bool FaultConfig::has(FaultKind kind) const {
  return std::find(kinds.begin(), kinds.end(), kind) != kinds.end();
}

}  // namespace hdsim::faultsim
