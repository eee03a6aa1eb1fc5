#include "models/common/usage_meter.hpp"

#include <algorithm>
#include <utility>

#include "models/common/module.hpp"

namespace hdsim::models {

void UsageMeter::book(double memory_v) {
  const auto known = std::ranges::find(periods_, memory_v, &Usage::Period::memory_v);
  Usage::Period& period =
      known != periods_.end() ? *known : periods_.emplace_back(Usage::Period{memory_v});
  const sc_core::sc_time& now = sc_core::sc_time_stamp();
  period.time_s += (now - std::exchange(booked_until_, now)).to_seconds();

  const std::vector<Module*> modules = modules_under(root_);
  period.modules.resize(modules.size());
  booked_.resize(modules.size());
  for (std::size_t index = 0; index < modules.size(); ++index) {
    ModuleActivity totals = modules[index]->activity();
    std::vector<ActionCount>& sums = period.modules[index].actions;
    sums.resize(totals.actions.size());
    booked_[index].resize(sums.size());
    for (std::size_t action = 0; action < sums.size(); ++action) {
      std::uint64_t& count = totals.actions[action].count;
      const std::uint64_t before = std::exchange(booked_[index][action], count);
      count += sums[action].count - before;
    }
    period.modules[index] = {
        .module = totals.module, .actions = std::move(totals.actions), .role = totals.role};
  }
}

std::vector<Usage::Period> UsageMeter::take() { return std::exchange(periods_, {}); }

}  // namespace hdsim::models
