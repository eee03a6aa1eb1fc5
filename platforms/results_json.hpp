#pragma once

#include <optional>
#include <vector>

#include <nlohmann/json.hpp>

#include "platforms/results.hpp"

// The JSON form of results. Results stores hold it, with enumerators by number, so those may only
// be added to. The macros put each conversion in its type's namespace, where the library looks for
// it.

namespace hdsim {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Action, operation, bits, extent, supply, razor)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ActionCount, name, action, count)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ModuleActivity, module, actions, busy_ps, starved_ps, blocked_ps)
}  // namespace hdsim

namespace hdsim::faultsim {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FlipCounts, masked, corrected, detected, silent)
}  // namespace hdsim::faultsim

namespace nlohmann {

template <typename T>
struct adl_serializer<std::optional<T>> {
  static void to_json(json& out, const std::optional<T>& value) {
    out = value ? json(*value) : json();
  }
  static void from_json(const json& in, std::optional<T>& value) {
    value = in.is_null() ? std::nullopt : std::optional<T>(in.get<T>());
  }
};

template <>
struct adl_serializer<hdsim::hdc::Model> {
  static void to_json(json& out, const hdsim::hdc::Model& model) {
    const auto words = model.words.values();
    out = {{"bits", model.bits},
           {"classes", model.classes()},
           {"dimensions", model.dimensions()},
           {"words", std::vector(words.begin(), words.end())}};
  }
  static void from_json(const json& in, hdsim::hdc::Model& model) {
    in.at("bits").get_to(model.bits);
    model.words = {in.at("classes").get<std::size_t>(), in.at("dimensions").get<std::size_t>(),
                   in.at("words").get<std::vector<hdsim::hdc::Word>>()};
  }
};

}  // namespace nlohmann

namespace hdsim::platforms {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Latency, unloaded_s, mean_s, median_s, p99_s)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PhaseResult, phase, samples, window, time_s, cycles, ddr_bytes,
                                   bottleneck, modules, latency)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Trial, predictions, flips)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Simulation, phases, model, trials)

}  // namespace hdsim::platforms
