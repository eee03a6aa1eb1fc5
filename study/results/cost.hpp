#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "platforms/design.hpp"
#include "study/keys/point.hpp"
#include "study/store/records.hpp"

namespace hdsim::study {

/// A figure that a goal can limit.
struct Limited {
  std::string_view name;
  std::string_view unit;
  double figure = 0;
  std::optional<double> limit;
};

/// The cost of a point that ran. Energies and latency are those of one inference.
struct Cost {
  double latency_s = 0;  ///< With an arrival rate the mean, queueing included; else unloaded.
  double judged_latency_s = 0;  ///< With an arrival rate or scrubs, the 99th percentile.
  double throughput_hz = 0;
  /// The arrival rate over the most that the design sustains. Above 1 its queue grows without end.
  double load = 0;
  double dynamic_j = 0;
  double static_j = 0;
  double on_chip_j = 0;
  double memory_j = 0;
  double on_chip_w = 0;  ///< The mean over `PlatformRecord::service`.
  double area_m2 = 0;
  double memory_saving = 0;
  double scrub_duty = 0;             ///< The share of the time that scrubs take.
  double scrub_j = 0;                ///< Their share of the dynamic energy.
  std::optional<double> training_s;  ///< Training and retraining, in all.
  std::optional<double> training_j;

  [[nodiscard]] double energy_j() const { return dynamic_j + static_j; }
  [[nodiscard]] double edp_j_s() const { return on_chip_j * latency_s; }
  [[nodiscard]] std::array<Limited, 4> limited(const Goal& goal) const;
  /// By what share it is slower, hungrier or larger than the goal or its queries allow; below 0 if
  /// it keeps within them all.
  [[nodiscard]] double excess(const Goal& goal) const;
  /// Makes this, the mean of so many costs, that of one more.
  void average_with(const Cost& other, std::size_t count);
};

/// All but `memory_saving` and the training, which no goal looks at.
[[nodiscard]] Cost judged_cost_of(const platforms::Design& design, const PlatformRecord& platform);
[[nodiscard]] Cost cost_of(const platforms::Design& design, const PlatformRecord& platform);

}  // namespace hdsim::study
