#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/named.hpp"
#include "datasets/dataset_config.hpp"
#include "faultsim/fault_config.hpp"
#include "faultsim/protection.hpp"
#include "faultsim/statistics.hpp"
#include "hdc/config.hpp"
#include "model_file/model_reader.hpp"
#include "platforms/config.hpp"

namespace hdsim::study {

/// No supply is higher, so a greater number is a slip such as millivolts without their unit.
constexpr double max_supply_v = 2;

/// The key `memory.voltage`.
struct Supply {
  enum class Mode {
    Nominal,
    Fixed,
    LowestSafe,  ///< `vmin`: to be searched for.
  };

  Mode mode = Mode::Nominal;
  double volts = 0;  ///< If `Fixed`.
};

/// The `memory` keys.
struct MemorySettings {
  Supply supply;
  std::optional<double> ber;  ///< Stands in for the error-rate curve.
  /// As the study gives it. `Point::fault_config` adds the rate, the voltage and the banks.
  faultsim::FaultConfig faults;
  std::filesystem::path map_file;
  std::string map_sha256;
  /// The map says nothing of what fails below this. It is `max_supply_v` if it has no voltages.
  std::optional<double> map_lowest_v;
  bool map_is_listed = false;  ///< The study says in `memory.faults` where the map is used.
  bool ber_is_shared = false;  ///< The study gives this `ber` for more than one supply.
  faultsim::ProtectionConfig protection;
  std::vector<faultsim::Site> sites{faultsim::Site::Classes};
  bool vulnerability = false;

  [[nodiscard]] bool lowers(faultsim::Site site) const {
    return std::ranges::count(sites, site) > 0;
  }
  [[nodiscard]] bool has_map_with_voltages() const {
    return faults.has(faultsim::FaultKind::Map) && map_lowest_v != max_supply_v;
  }
};

/// The name or path of each preset in use.
struct PresetNames {
  std::string platform = "fdx22";
  std::string technology;
  std::string curve;
};

enum class EngineKind { Fast, Tlm, Rtl };

constexpr auto names(EngineKind) { return in_order<EngineKind>("fast", "tlm", "rtl"); }

struct Trials {
  std::optional<std::size_t> count = 10;  ///< Without a value, `auto`.
  std::uint64_t first = 0;                ///< The number of the first trial, or chip.
  faultsim::StoppingRule stopping;        ///< `Point::stopping_rule` adds the goal.

  [[nodiscard]] std::size_t most() const { return count.value_or(stopping.max_trials); }
};

enum class Objective { Energy, OnChipEnergy, MemoryEnergy, Latency, Area, Power, Edp };

constexpr auto names(Objective) {
  return in_order<Objective>("energy", "on-chip-energy", "memory-energy", "latency", "area",
                             "power", "edp");
}

/// What a design must meet, and what to minimize among those that do.
struct Goal {
  std::optional<double> max_loss;
  std::optional<double> min_accuracy;
  std::optional<double> min_recall;
  std::optional<double> max_latency_s;
  std::optional<double> min_yield;
  std::optional<double> max_silent_rate;
  std::optional<double> max_power_w;
  std::optional<double> max_area_m2;
  std::optional<double> max_edp_j_s;
  Objective minimize = Objective::OnChipEnergy;
  std::optional<std::size_t> fresh_seeds;  ///< Without a value, `auto`.

  /// The loss that defines a safe voltage: `max_loss`, else one point of accuracy.
  [[nodiscard]] double safe_loss() const { return max_loss.value_or(0.01); }
  /// Whether `safe_loss` binds: it does unless `min_accuracy` is given in its place.
  [[nodiscard]] bool limits_loss() const { return max_loss || !min_accuracy; }
};

/// Every key of a study, with one value each.
struct Point {
  std::uint64_t seed = 1;
  std::size_t replicates = 1;
  datasets::DatasetConfig dataset;
  hdc::ModelConfig model;
  /// If given, it stands in for `dataset` and for all of `model` but the quantizer.
  std::filesystem::path import;
  model_file::ModelOutline imported;
  MemorySettings memory;
  PresetNames presets;
  platforms::PlatformConfig platform;
  platforms::Workload workload;
  /// Learns from the queries, and refreshes the quantized model after this many.
  std::optional<std::size_t> online_refresh;
  EngineKind engine = EngineKind::Fast;
  Trials trials;
  Goal goal;

  /// None for an imported model whose queries come encoded.
  [[nodiscard]] std::optional<hdc::EncoderKind> encoder_kind() const;
  /// The memory's supply: the nominal one unless it is fixed.
  [[nodiscard]] double voltage_v() const;
  /// This point with the memory's supply fixed.
  [[nodiscard]] Point at_voltage(double volts) const;
  /// The rate of transient and permanent faults at `voltage_v()`; none without them.
  /// Standard cells have no curve: they work where they meet their clock.
  [[nodiscard]] std::optional<double> ber() const;
  /// How the memory fails at `voltage_v()`.
  [[nodiscard]] faultsim::FaultConfig fault_config() const;
  /// Whether a trial is a chip of its own, at a voltage where there are faults.
  [[nodiscard]] bool chips_differ() const;
  [[nodiscard]] faultsim::StoppingRule stopping_rule() const;
};

}  // namespace hdsim::study
