#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "models/dram/config.hpp"

namespace hdsim::models {

enum class DdrCommand { Activate, Precharge, Read, Write, Refresh };

/// Enforces JEDEC's timing rules: told each command, it knows when any other may follow.
class TimingRules {
 public:
  TimingRules(const DdrTiming& timing, std::size_t banks);

  /// The first cycle on which `command` may go to `bank`. A refresh ignores the bank.
  [[nodiscard]] std::uint64_t earliest(DdrCommand command, std::size_t bank) const {
    return std::max(rank_ready_[index_of(command)], bank_ready_[bank][index_of(command)]);
  }
  void issue(DdrCommand command, std::size_t bank, std::uint64_t cycle);

 private:
  static constexpr std::size_t command_count = 5;
  using ByCommand = std::array<std::uint64_t, command_count>;

  static std::size_t index_of(DdrCommand command) { return static_cast<std::size_t>(command); }

  // The table of rules, by the earlier command and then the later one.
  std::array<ByCommand, command_count> rank_gaps_{};
  std::array<ByCommand, command_count> bank_gaps_{};
  std::uint64_t four_activate_window_;

  ByCommand rank_ready_{};
  std::vector<ByCommand> bank_ready_;
  std::array<std::uint64_t, 4> window_ends_{};  ///< Of the last four activates, oldest first.
};

}  // namespace hdsim::models
