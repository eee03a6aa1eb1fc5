#include "platforms/power_switch.hpp"

#include <algorithm>

namespace hdsim::platforms {

using sc_core::sc_time;
using sc_core::sc_time_stamp;

PowerSwitch::PowerSwitch(Board& board, const Design& design, models::Command command)
    : board_(board),
      // In online learning, an answer is not the end of a query's work.
      sleeps_(design.platform.idle == Idle::Sleep && command == models::Command::Infer),
      wake_time_(design.platform.technology.asic.sleep.wake_s, sc_core::SC_SEC) {}

bool PowerSwitch::wait_until(const sc_time& time, std::size_t announced) {
  // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): a reference would move on.
  const sc_time start = sc_time_stamp();
  board_.host.sleep_until(time);
  const std::vector<sc_time>& answered = board_.accelerator.prediction_times();
  // The datapath may have run ahead of the kernel.
  if (!sleeps_ || answered.size() < announced ||
      (announced > 0 && answered.back() >= sc_time_stamp())) {
    return false;
  }
  const sc_time since = announced > 0 ? std::max(start, answered.back()) : start;
  rest_.asleep_s += (sc_time_stamp() - since).to_seconds();
  return true;
}

void PowerSwitch::wake_at(const sc_time& arrival, std::size_t announced) {
  if (wait_until(arrival, announced)) {
    ++rest_.wakes;
    board_.host.sleep_until(sc_time_stamp() + wake_time_);
  }
}

}  // namespace hdsim::platforms
