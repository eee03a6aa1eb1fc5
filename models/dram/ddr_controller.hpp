#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "models/dram/config.hpp"
#include "models/dram/scheduler.hpp"
#include "models/dram/timing_rules.hpp"

namespace hdsim::models {

struct DdrRequest {
  bool write = false;
  std::uint64_t address = 0;
  std::uint64_t bytes = 0;    ///< At least one.
  std::uint64_t arrival = 0;  ///< A cycle.
};

/// A request whose last command has been issued, and what it took.
struct DdrCompletion {
  std::uint64_t ticket = 0;
  DdrRequest request;
  std::uint64_t end = 0;  ///< The cycle on which its last data has moved.
  std::uint64_t activates = 0;
  std::uint64_t bursts = 0;
};

/// The timing of an open-page DDR3 controller, in cycles and without SystemC. It steps from one
/// command to the next, so idle time costs nothing.
class DdrController {
 public:
  static constexpr std::uint64_t never = UINT64_MAX;

  explicit DdrController(const DdrConfig& config);

  /// Queues a request, and returns the ticket that its completion will bear.
  std::uint64_t enqueue(const DdrRequest& request);
  /// Issues commands up to and including the cycle `limit`, and stops early if one completes a
  /// request. No request that could start by `limit` should be enqueued afterwards; one that is
  /// waits behind the commands already issued.
  std::optional<DdrCompletion> run_until(std::uint64_t limit);
  /// A cycle before which no queued request can end; `never` if there is none.
  [[nodiscard]] std::uint64_t earliest_end() const;

 private:
  struct Entry {
    DdrCompletion progress;
    std::uint64_t next_burst;  ///< Bursts are numbered through the whole memory.
    std::uint64_t bursts_left;
    std::uint64_t row_bursts_left = 0;
    std::size_t bank = 0;
    std::uint64_t row = 0;
  };

  void locate(Entry& entry) const;
  [[nodiscard]] DdrCandidate next_command(std::size_t request) const;
  [[nodiscard]] DdrCandidate choose();
  std::optional<DdrCompletion> issue(const DdrCandidate& chosen);
  void refresh(std::uint64_t until);
  [[nodiscard]] std::uint64_t data_cycles(const DdrRequest& request) const;

  DdrConfig config_;
  TimingRules rules_;
  std::unique_ptr<DdrScheduler> scheduler_;
  std::vector<Entry> queue_;  ///< Oldest first.
  std::vector<std::optional<std::uint64_t>> open_rows_;
  std::vector<DdrCandidate> candidates_;
  std::uint64_t refresh_due_;
  std::uint64_t undecided_ = 0;  ///< No command is still to be issued before this cycle.
  std::uint64_t next_ticket_ = 0;
};

}  // namespace hdsim::models
