#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "models/common/module.hpp"

namespace hdsim::models {

/// A module that counts its actions a step of its plan at a time.
class PlannedModule : public Module {
 protected:
  using Module::Module;

  /// The counters of one step's actions.
  class Tally {
   public:
    Tally(PlannedModule& module, std::span<const ActionCount> step) {
      for (const ActionCount& entry : step) {
        entries_.push_back({&module.counter(entry.name, entry.action), entry.count});
      }
    }

    void count(std::uint64_t steps = 1) {
      for (const Entry& entry : entries_) {
        *entry.counter += steps * entry.each;
      }
    }

   private:
    struct Entry {
      std::uint64_t* counter;
      std::uint64_t each;
    };
    std::vector<Entry> entries_;
  };
};

}  // namespace hdsim::models
