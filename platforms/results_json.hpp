#pragma once

#include "core/json.hpp"
#include "platforms/results.hpp"

// Results stores hold this form, with enumerators by number, so those may only be added to.
namespace hdsim {
HDSIM_JSON(Action, operation, bits, extent, supply, razor, activity, depth)
HDSIM_JSON(ActionCount, name, action, count)
HDSIM_JSON(ModuleActivity, module, actions, busy_ps, starved_ps, blocked_ps, role)
}  // namespace hdsim

namespace hdsim::faultsim {
HDSIM_JSON(FlipCounts, masked, corrected, detected, silent, uncorrectable)
}  // namespace hdsim::faultsim

template <>
struct nlohmann::adl_serializer<hdsim::hdc::Model> {
  static void to_json(json& out, const hdsim::hdc::Model& model) {
    const auto words = model.words.values();
    out = {{"bits", model.bits},
           {"classes", model.classes()},
           {"dimensions", model.dimensions()},
           {"words", std::vector(words.begin(), words.end())},
           {"similarity", model.similarity},
           {"bias", model.bias}};
  }
  static void from_json(const json& in, hdsim::hdc::Model& model) {
    in.at("bits").get_to(model.bits);
    model.words = {in.at("classes").get<std::size_t>(), in.at("dimensions").get<std::size_t>(),
                   in.at("words").get<std::vector<hdsim::hdc::Word>>()};
    model.similarity = in.value("similarity", model.similarity);
    model.bias = in.value("bias", model.bias);
  }
};

namespace hdsim::platforms {

HDSIM_JSON(Latency, unloaded_s, mean_s, median_s, p99_s)
HDSIM_JSON(Scrub, time_s, modules)
HDSIM_JSON(Rest, asleep_s, wakes)
HDSIM_JSON(PhaseResult, phase, samples, window, time_s, cycles, ddr_bytes, bottleneck, modules,
           latency, scrub, rest)
HDSIM_JSON(Trial, predictions, flips, alarms)
HDSIM_JSON(Simulation, phases, model, trials)

}  // namespace hdsim::platforms
