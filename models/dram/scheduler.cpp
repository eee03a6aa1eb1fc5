#include "models/dram/scheduler.hpp"

#include <algorithm>
#include <utility>

namespace hdsim::models {

namespace {

/// FR-FCFS: whatever can go first; among equals a row hit, and then the oldest.
class FirstReadyScheduler final : public DdrScheduler {
 public:
  [[nodiscard]] DdrCandidate choose(std::span<const DdrCandidate> candidates) const override {
    return *std::ranges::min_element(candidates, {}, [](const DdrCandidate& candidate) {
      const bool row_miss =
          candidate.command == DdrCommand::Activate || candidate.command == DdrCommand::Precharge;
      return std::pair(candidate.cycle, row_miss);
    });
  }
};

/// FCFS: the oldest request, to its end.
class InOrderScheduler final : public DdrScheduler {
 public:
  [[nodiscard]] DdrCandidate choose(std::span<const DdrCandidate> candidates) const override {
    return candidates.front();
  }
};

}  // namespace

std::unique_ptr<DdrScheduler> make_scheduler(DdrPolicy policy) {
  if (policy == DdrPolicy::InOrder) {
    return std::make_unique<InOrderScheduler>();
  }
  return std::make_unique<FirstReadyScheduler>();
}

}  // namespace hdsim::models
