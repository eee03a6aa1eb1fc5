#include "platforms/totals.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>
#include <utility>

#include "core/integers.hpp"

namespace hdsim::platforms {
namespace {

template <typename Visit>
void visit_values(std::vector<ModuleActivity>& modules, Visit visit) {
  for (ModuleActivity& module : modules) {
    visit(module.busy_ps);
    visit(module.starved_ps);
    visit(module.blocked_ps);
    for (ActionCount& action : module.actions) {
      visit(action.count);
    }
  }
}

std::uint64_t to_count(double value) {
  if (value >= 0x1p64) {
    throw std::overflow_error("a time or a count of the simulation does not fit 64 bits");
  }
  return static_cast<std::uint64_t>(std::round(std::max(value, 0.0)));
}

/// The busiest module. Where fetching takes longer than that module works, as when latency rather
/// than bandwidth limits it, the busiest of those that carry the samples.
std::string bottleneck_of(const std::vector<ModuleActivity>& modules) {
  std::uint64_t fetching_ps = 0;
  std::uint64_t busiest_ps = 0;
  for (const ModuleActivity& module : modules) {
    busiest_ps = std::max(busiest_ps, module.busy_ps);
    fetching_ps += module.role == Role::Fetch ? module.busy_ps + module.starved_ps : 0;
  }
  const auto load = [&](const ModuleActivity& module) {
    const bool carries_samples = module.role == Role::Fetch || module.role == Role::Transport;
    return std::pair{fetching_ps > busiest_ps && carries_samples, module.busy_ps};
  };
  return std::ranges::max_element(modules, {}, load)->module;
}

}  // namespace

Totals::Totals(std::uint64_t time_ps, std::uint64_t cycles, std::uint64_t ddr_bytes,
               std::vector<ModuleActivity> modules)
    : modules_(std::move(modules)),
      time_ps_(static_cast<double>(time_ps)),
      cycles_(static_cast<double>(cycles)),
      ddr_bytes_(static_cast<double>(ddr_bytes)) {
  visit_values(modules_, [this](std::uint64_t value) {
    module_values_.push_back(static_cast<double>(value));
  });
}

Totals& Totals::add(const Totals& other, double weight) {
  time_ps_ += weight * other.time_ps_;
  cycles_ += weight * other.cycles_;
  ddr_bytes_ += weight * other.ddr_bytes_;
  for (std::size_t index = 0; index < module_values_.size(); ++index) {
    module_values_[index] += weight * other.module_values_.at(index);
  }
  return *this;
}

PhaseResult Totals::result(Phase phase, std::uint64_t samples, std::uint64_t window) const {
  PhaseResult result;
  result.phase = phase;
  result.samples = samples;
  result.window = window;
  result.time_s = std::round(time_ps_) / 1e12;
  result.cycles = to_count(cycles_);
  result.ddr_bytes = to_count(ddr_bytes_);
  result.modules = modules_;
  auto next = module_values_.begin();
  visit_values(result.modules, [&next](std::uint64_t& value) { value = to_count(*next++); });
  result.bottleneck = bottleneck_of(result.modules);
  return result;
}

Latency summarise_latencies(std::span<const double> latencies_s, std::uint64_t total) {
  std::vector<double> all(latencies_s.begin(), latencies_s.end());
  const std::span<const double> steady = latencies_s.subspan(latencies_s.size() / 2);
  for (std::size_t index = 0; all.size() < total; ++index) {
    all.push_back(steady[index % steady.size()]);
  }
  std::sort(all.begin(), all.end());
  const auto percentile = [&all](std::uint64_t rank) {
    return all[ceil_div(all.size() * rank, 100) - 1];
  };
  return {.unloaded_s = latencies_s.front(),
          .mean_s = std::accumulate(all.begin(), all.end(), 0.0) / static_cast<double>(all.size()),
          .median_s = percentile(50),
          .p99_s = percentile(99)};
}

}  // namespace hdsim::platforms
