#include "models/accelerator/error_counters.hpp"

#include <algorithm>
#include <array>

namespace hdsim::models {
namespace {

using faultsim::FlipCounts;

struct ErrorCounter {
  std::uint64_t FlipCounts::*flips;
  Register count;
  Register limit;
};

constexpr auto error_counters = std::to_array<ErrorCounter>({
    {&FlipCounts::masked, Register::Masked, Register::MaskedLimit},
    {&FlipCounts::corrected, Register::Corrected, Register::CorrectedLimit},
    {&FlipCounts::detected, Register::Detected, Register::DetectedLimit},
});

}  // namespace

ErrorCounters::ErrorCounters(const sc_core::sc_module_name& name, RegisterFile& registers)
    : sc_module(name),
      registers_(registers),
      arrivals_("arrivals", registers.clock(), [this](const FlipCounts& flips) { add(flips); }) {
  registers_.listen([this](Register written, const sc_core::sc_time& /*now*/) {
    if (written >= Register::Masked) {
      add({});
    }
  });
}

void ErrorCounters::add(const FlipCounts& flips) {
  bool is_at_limit = false;
  for (const ErrorCounter& counter : error_counters) {
    const auto count =
        std::min<std::uint64_t>(registers_.get(counter.count) + flips.*counter.flips, UINT32_MAX);
    registers_.set(counter.count, count);
    const std::uint32_t limit = registers_.get(counter.limit);
    is_at_limit = is_at_limit || (limit > 0 && count >= limit);
  }
  registers_.change_status(is_at_limit ? status::at_limit : 0, status::at_limit);
}

}  // namespace hdsim::models
