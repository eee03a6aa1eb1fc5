#include "platforms/results.hpp"

#include "platforms/results_json.hpp"

namespace hdsim::platforms {

std::string serialise(const Simulation& simulation) { return nlohmann::json(simulation).dump(); }

Simulation parse_simulation(std::string_view text) {
  return nlohmann::json::parse(text).get<Simulation>();
}

}  // namespace hdsim::platforms
