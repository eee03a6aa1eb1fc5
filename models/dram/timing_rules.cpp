#include "models/dram/timing_rules.hpp"

namespace hdsim::models {

namespace {

enum class RuleScope { Bank, Rank };

/// After `earlier`, `later` must wait `cycles` in the same bank, or anywhere in the rank.
struct TimingRule {
  DdrCommand earlier;
  DdrCommand later;
  RuleScope scope;
  std::uint64_t cycles;
};

std::vector<TimingRule> jedec_rules(const DdrTiming& t) {
  using enum DdrCommand;
  using enum RuleScope;
  const std::uint64_t write_data_end = t.cwl + DdrConfig::burst_cycles;
  const std::uint64_t bus_turnaround = 2;
  // clang-format off
  return {
      {Activate,  Read,      Bank, t.rcd},
      {Activate,  Write,     Bank, t.rcd},
      {Activate,  Precharge, Bank, t.ras},
      {Read,      Precharge, Bank, t.rtp},
      {Write,     Precharge, Bank, write_data_end + t.wr},
      {Precharge, Activate,  Bank, t.rp},
      {Activate,  Activate,  Rank, t.rrd},
      {Read,      Read,      Rank, t.ccd},
      {Write,     Write,     Rank, t.ccd},
      {Read,      Write,     Rank, t.cl + t.ccd + bus_turnaround - t.cwl},
      {Write,     Read,      Rank, write_data_end + t.wtr},
      {Precharge, Refresh,   Rank, t.rp},
      {Refresh,   Activate,  Rank, t.rfc},
      {Refresh,   Refresh,   Rank, t.rfc},
  };
  // clang-format on
}

}  // namespace

TimingRules::TimingRules(const DdrTiming& timing, std::size_t banks)
    : four_activate_window_(timing.faw), bank_ready_(banks) {
  for (ByCommand& gaps : rank_gaps_) {
    gaps.fill(1);  // The command bus carries one command a cycle.
  }
  for (const TimingRule& rule : jedec_rules(timing)) {
    auto& gaps = rule.scope == RuleScope::Bank ? bank_gaps_ : rank_gaps_;
    std::uint64_t& gap = gaps[index_of(rule.earlier)][index_of(rule.later)];
    gap = std::max(gap, rule.cycles);
  }
}

void TimingRules::issue(DdrCommand command, std::size_t bank, std::uint64_t cycle) {
  const ByCommand& rank_gaps = rank_gaps_[index_of(command)];
  const ByCommand& bank_gaps = bank_gaps_[index_of(command)];
  ByCommand& bank_ready = bank_ready_[bank];
  for (std::size_t later = 0; later < command_count; ++later) {
    rank_ready_[later] = std::max(rank_ready_[later], cycle + rank_gaps[later]);
    bank_ready[later] = std::max(bank_ready[later], cycle + bank_gaps[later]);
  }
  if (command == DdrCommand::Activate) {
    std::shift_left(window_ends_.begin(), window_ends_.end(), 1);
    window_ends_.back() = cycle + four_activate_window_;
    std::uint64_t& ready = rank_ready_[index_of(command)];
    ready = std::max(ready, window_ends_.front());
  }
}

}  // namespace hdsim::models
