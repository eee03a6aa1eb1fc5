#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "models/dram/config.hpp"
#include "models/dram/timing_rules.hpp"

namespace hdsim::models {

/// The command that a queued request needs next.
struct DdrCandidate {
  DdrCommand command;
  std::uint64_t cycle;  ///< The first on which the timing rules allow it.
  std::size_t request;  ///< The request's place in the queue.
};

/// The policy that picks a DDR controller's next command.
class DdrScheduler {
 public:
  virtual ~DdrScheduler() = default;

  /// `candidates` is not empty, and starts with that of the oldest request.
  [[nodiscard]] virtual DdrCandidate choose(std::span<const DdrCandidate> candidates) const = 0;
};

[[nodiscard]] std::unique_ptr<DdrScheduler> make_scheduler(DdrPolicy policy);

}  // namespace hdsim::models
