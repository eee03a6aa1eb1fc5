#include "models/dram/ddr_controller.hpp"

#include <algorithm>
#include <bitset>
#include <stdexcept>
#include <string>

#include "core/integers.hpp"

namespace hdsim::models {

DdrController::DdrController(const DdrConfig& config)
    : config_(config),
      rules_(config.timing, config.banks),
      scheduler_(make_scheduler(config.scheduler)),
      open_rows_(config.banks),
      refresh_due_(config.timing.refi) {
  if (const std::string flaw = flaw_in(config); !flaw.empty()) {
    throw std::invalid_argument("DDR3: " + flaw);
  }
}

std::uint64_t DdrController::enqueue(const DdrRequest& request) {
  const std::uint64_t first = request.address / config_.burst_bytes();
  const std::uint64_t bursts =
      ceil_div(request.address + request.bytes, config_.burst_bytes()) - first;
  queue_.push_back({.progress = {.ticket = next_ticket_, .request = request, .bursts = bursts},
                    .next_burst = first,
                    .bursts_left = bursts});
  locate(queue_.back());
  return next_ticket_++;
}

std::optional<DdrCompletion> DdrController::run_until(std::uint64_t limit) {
  while (!queue_.empty()) {
    const DdrCandidate chosen = choose();
    if (const std::uint64_t reached = std::min(chosen.cycle, limit); reached >= refresh_due_) {
      refresh(reached);
    } else if (chosen.cycle > limit) {
      undecided_ = limit + 1;
      break;
    } else if (std::optional<DdrCompletion> completion = issue(chosen)) {
      return completion;
    }
  }
  return std::nullopt;
}

std::uint64_t DdrController::earliest_end() const {
  std::uint64_t earliest = never;
  for (std::size_t request = 0; request < queue_.size(); ++request) {
    const Entry& entry = queue_[request];
    const std::uint64_t last_command = std::max(next_command(request).cycle, undecided_) +
                                       (entry.bursts_left - 1) * config_.timing.ccd;
    earliest = std::min(earliest, last_command + data_cycles(entry.progress.request));
  }
  return earliest;
}

// From the lowest bits up, an address holds the column, the bank and the row.
void DdrController::locate(Entry& entry) const {
  const std::uint64_t row_bursts = config_.row_bytes / config_.burst_bytes();
  const std::uint64_t page = entry.next_burst / row_bursts;
  entry.row_bursts_left = row_bursts - entry.next_burst % row_bursts;
  entry.bank = page % config_.banks;
  entry.row = page / config_.banks;
}

inline DdrCandidate DdrController::next_command(std::size_t request) const {
  const Entry& entry = queue_[request];
  const std::optional<std::uint64_t>& open_row = open_rows_[entry.bank];
  DdrCommand command = entry.progress.request.write ? DdrCommand::Write : DdrCommand::Read;
  if (open_row != entry.row) {
    command = open_row ? DdrCommand::Precharge : DdrCommand::Activate;
  }
  const std::uint64_t decoded = entry.progress.request.arrival + config_.controller_cycles;
  return {command, std::max(decoded, rules_.earliest(command, entry.bank)), request};
}

DdrCandidate DdrController::choose() {
  // A row stays open for an older request that hits it, or two could close each other's for ever.
  std::bitset<DdrConfig::max_banks> wanted;
  candidates_.clear();
  for (std::size_t request = 0; request < queue_.size(); ++request) {
    const DdrCandidate candidate = next_command(request);
    const std::size_t bank = queue_[request].bank;
    if (candidate.command != DdrCommand::Precharge) {
      wanted[bank] = true;
    } else if (wanted[bank]) {
      continue;
    }
    candidates_.push_back(candidate);
  }
  return scheduler_->choose(candidates_);
}

std::optional<DdrCompletion> DdrController::issue(const DdrCandidate& chosen) {
  Entry& entry = queue_[chosen.request];
  rules_.issue(chosen.command, entry.bank, chosen.cycle);
  if (chosen.command == DdrCommand::Precharge) {
    open_rows_[entry.bank].reset();
  } else if (chosen.command == DdrCommand::Activate) {
    open_rows_[entry.bank] = entry.row;
    ++entry.progress.activates;
  } else if (--entry.bursts_left > 0) {
    ++entry.next_burst;
    if (--entry.row_bursts_left == 0) {
      locate(entry);
    }
  } else {
    DdrCompletion completion = entry.progress;
    completion.end = chosen.cycle + data_cycles(completion.request);
    queue_.erase(queue_.begin() + static_cast<std::ptrdiff_t>(chosen.request));
    return completion;
  }
  return std::nullopt;
}

// Carries out the refresh that is due. Of those that follow up to `until`, with the banks closed
// and nothing to do, only the last can delay a command, so the others are skipped.
void DdrController::refresh(std::uint64_t until) {
  std::uint64_t precharge_all = refresh_due_;
  for (std::size_t bank = 0; bank < open_rows_.size(); ++bank) {
    precharge_all = std::max(precharge_all, rules_.earliest(DdrCommand::Precharge, bank));
  }
  for (std::size_t bank = 0; bank < open_rows_.size(); ++bank) {
    if (open_rows_[bank]) {
      rules_.issue(DdrCommand::Precharge, bank, precharge_all);
      open_rows_[bank].reset();
    }
  }
  rules_.issue(DdrCommand::Refresh, 0,
               std::max(refresh_due_, rules_.earliest(DdrCommand::Refresh, 0)));

  const std::uint64_t interval = config_.timing.refi;
  refresh_due_ += std::max<std::uint64_t>((until - refresh_due_) / interval, 1) * interval;
}

std::uint64_t DdrController::data_cycles(const DdrRequest& request) const {
  return (request.write ? config_.timing.cwl : config_.timing.cl) + DdrConfig::burst_cycles;
}

}  // namespace hdsim::models
