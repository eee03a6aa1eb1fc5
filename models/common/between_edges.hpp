#pragma once

#include <deque>
#include <functional>
#include <utility>

#include <systemc>

#include "models/common/clock.hpp"

namespace hdsim::models {

/// Hands over each item just after a clock's edge, when no clocked process runs. Whatever the order
/// of processes, all that happens on that edge comes before it, and all on the next after it.
template <typename Item>
class BetweenEdges : public sc_core::sc_module {
 public:
  BetweenEdges(const sc_core::sc_module_name& name, const Clock& clock,
               std::function<void(const Item&)> take)
      : sc_module(name), clock_(clock), take_(std::move(take)) {
    SC_METHOD(hand_over);
    sensitive << due_;
    dont_initialize();
  }

  /// The edge is the first at or after `time`, which must not be earlier than the last item's.
  void post(Item item, const sc_core::sc_time& time) {
    items_.push_back(std::move(item));
    due_.notify(delay_until(clock_.after(time, 0)) + sc_core::sc_get_time_resolution());
  }
  [[nodiscard]] bool empty() const { return items_.empty(); }

 private:
  SC_HAS_PROCESS(BetweenEdges);

  void hand_over() {
    const Item item = std::move(items_.front());
    items_.pop_front();
    take_(item);
  }

  Clock clock_;
  std::function<void(const Item&)> take_;
  std::deque<Item> items_;
  sc_core::sc_event_queue due_{"due"};
};

}  // namespace hdsim::models
