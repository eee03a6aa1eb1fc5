#pragma once

#include <functional>

#include <sys/types.h>

namespace hdsim {

/// A fork of this process. It outlives neither this object nor the thread that made it.
class Process {
 public:
  /// The child runs `body` and exits with its result. The caller must have no other thread running.
  explicit Process(const std::function<int()>& body);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() { kill(); }

  /// Waits for the end. Returns the exit code or, negated, the signal that ended it.
  int wait();
  /// The same, but ends it first if it still runs.
  int kill();

 private:
  pid_t id_ = 0;  ///< 0 once it has been waited for.
  int status_ = 0;
};

}  // namespace hdsim
