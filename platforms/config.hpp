#pragma once

#include <limits>
#include <optional>

#include "core/named.hpp"
#include "energy/technology.hpp"
#include "faultsim/error_curve.hpp"
#include "faultsim/fault_config.hpp"
#include "models/accelerator/config.hpp"
#include "models/dram/config.hpp"

namespace hdsim::platforms {

/// Where the accelerator finds its samples.
enum class Input {
  Ddr,
  Stream,  ///< On the chip. There is no DDR, so retraining encodes the samples again.
};

constexpr auto names(Input) { return in_order<Input>("ddr", "stream"); }

/// What the chip does while it waits for a query.
enum class Idle { Awake, Sleep };

constexpr auto names(Idle) { return in_order<Idle>("awake", "sleep"); }

/// As `accelerator.clock_mhz`, the fastest that the logic meets at its supply.
inline constexpr double fastest_clock = std::numeric_limits<double>::infinity();

/// A board with an accelerator on it: the `platform` keys of a study.
struct PlatformConfig {
  models::HardwareConfig accelerator;
  Input input = Input::Ddr;
  bool trains = true;  ///< Whether the chip has a trainer.
  Idle idle = Idle::Awake;
  models::DdrConfig ddr;
  std::optional<double> logic_voltage_v;  ///< Without a value, nominal.
  energy::Technology technology;
  faultsim::ErrorCurve curve;
  faultsim::BankConfig fault_bank;  ///< The blocks in which maps are measured.
};

enum class Arrivals { Periodic, Poisson };

constexpr auto names(Arrivals) { return in_order<Arrivals>("periodic", "poisson"); }

/// How queries come: the `workload` keys of a study.
struct Workload {
  std::optional<double> rate_hz;  ///< Without a value, as fast as the accelerator takes them.
  Arrivals arrivals = Arrivals::Periodic;
};

}  // namespace hdsim::platforms
