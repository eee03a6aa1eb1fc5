#pragma once

#include <string>

namespace hdsim {

/// Hears how a run is going. The calls never overlap, but may come from any thread.
class Observer {
 public:
  virtual ~Observer() = default;

  /// `share` estimates how much of the work is done, from 0 to 1.
  virtual void progress(const std::string& /*doing*/, double /*share*/) {}
  virtual void note(const std::string& /*message*/) {}
};

}  // namespace hdsim
