#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <span>
#include <string_view>
#include <vector>

#include <systemc>

#include "core/action.hpp"
#include "models/common/clock.hpp"
#include "models/common/trace.hpp"

namespace hdsim::models {

/// The base of every hardware model: a clocked module that counts its actions and accounts for its
/// time. It knows no prices.
class Module : public sc_core::sc_module {
 public:
  [[nodiscard]] const Clock& clock() const { return clock_; }
  /// The totals so far, under the module's own name without those of its parents.
  [[nodiscard]] ModuleActivity activity() const;

  /// Books the time from `from` to `to`. Time that is never booked was idle.
  void spend(State state, const sc_core::sc_time& from, const sc_core::sc_time& to) {
    if (to > from) {
      spent_[static_cast<std::size_t>(state)] += to - from;
      if (trace_ != nullptr) {
        trace_->record(track_, state, picoseconds(from), picoseconds(to));
      }
    }
  }
  /// Sends what is booked from now on to `trace`, in place of any earlier one. It must outlive its
  /// use.
  void record_to(Trace& trace);

 protected:
  /// The counters of the actions of one step of a plan.
  class Tally {
   public:
    Tally(Module& module, std::span<const ActionCount> step);
    void count(std::uint64_t steps = 1) {
      for (const auto& [counter, each] : entries_) {
        *counter += steps * each;
      }
    }

   private:
    std::vector<std::pair<std::uint64_t*, std::uint64_t>> entries_;
  };

  Module(const sc_core::sc_module_name& name, const Clock& clock, Role role = Role::Other);

  /// The count of `action` under `name`, made on first use. The reference lasts as long as the
  /// module, so keep it rather than looking it up for each transaction.
  std::uint64_t& counter(std::string_view name, const Action& action);

 private:
  Clock clock_;
  Role role_;
  std::deque<ActionCount> counts_;
  std::array<sc_core::sc_time, 3> spent_;
  Trace* trace_ = nullptr;
  std::size_t track_ = 0;
};

/// Every `Module` at or below `root`, in order of construction.
[[nodiscard]] std::vector<Module*> modules_under(sc_core::sc_object& root);

}  // namespace hdsim::models
