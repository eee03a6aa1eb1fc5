#pragma once

#include <cstdint>
#include <span>

#include "models/common/module.hpp"

namespace hdsim::rtl {

/// Books the time and the actions of a block of the RTL under that block's name. The RTL shows how
/// often it takes a step, and the block's plan says what a step does.
class Ledger : public models::Module {
 public:
  Ledger(const sc_core::sc_module_name& name, const models::Clock& clock,
         std::span<const ActionCount> step, std::span<const ActionCount> inner_step = {})
      : Module(name, clock), steps_(*this, step), inner_steps_(*this, inner_step) {}

  void count(std::uint64_t inner_steps = 0) {
    steps_.count();
    inner_steps_.count(inner_steps);
  }
  void be_busy(models::Cycles edge) {
    spend(models::State::Busy, clock().time_of(edge), clock().time_of(edge + 1));
  }

 private:
  Tally steps_;
  Tally inner_steps_;
};

}  // namespace hdsim::rtl
