#include "models/common/module.hpp"

#include <string>

namespace hdsim::models {

Module::Module(const sc_core::sc_module_name& name, const Clock& clock, Role role)
    : sc_module(name), clock_(clock), role_(role) {}

Module::Tally::Tally(Module& module, std::span<const ActionCount> step) {
  for (const ActionCount& entry : step) {
    entries_.emplace_back(&module.counter(entry.name, entry.action), entry.count);
  }
}

ModuleActivity Module::activity() const {
  const auto total_ps = [&](State state) {
    return picoseconds(spent_[static_cast<std::size_t>(state)]);
  };
  return {.module = basename(),
          .actions = {counts_.begin(), counts_.end()},
          .busy_ps = total_ps(State::Busy),
          .starved_ps = total_ps(State::Starved),
          .blocked_ps = total_ps(State::Blocked),
          .role = role_};
}

void Module::record_to(Trace& trace) {
  trace_ = &trace;
  track_ = trace.add_track(basename());
}

std::uint64_t& Module::counter(std::string_view name, const Action& action) {
  for (ActionCount& entry : counts_) {
    if (entry.name == name && entry.action == action) {
      return entry.count;
    }
  }
  return counts_.emplace_back(ActionCount{std::string(name), action}).count;
}

std::vector<Module*> modules_under(sc_core::sc_object& root) {
  std::vector<Module*> found;
  if (auto* module = dynamic_cast<Module*>(&root)) {
    found.push_back(module);
  }
  for (sc_core::sc_object* child : root.get_child_objects()) {
    const std::vector<Module*> below = modules_under(*child);
    found.insert(found.end(), below.begin(), below.end());
  }
  return found;
}

}  // namespace hdsim::models
