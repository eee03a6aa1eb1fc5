#pragma once

#include <cstddef>
#include <functional>
#include <string>

namespace hdsim::study {

/// Numbered pieces of work. `work` runs in a worker, a fork of the caller that sees its memory as
/// it was; the other two run in the caller, in the order in which the pieces end.
struct Tasks {
  std::size_t count = 0;
  std::function<std::string(std::size_t task)> work;
  std::function<void(std::size_t task, std::string result)> done;
  /// The work threw, or its worker died.
  std::function<void(std::size_t task, const std::string& cause)> failed;
};

/// Runs the tasks, in rising order, on up to `jobs` worker processes. A worker that dies is
/// replaced. No worker outlives the call or the caller. The caller must have no other thread
/// running.
void run_in_workers(const Tasks& tasks, std::size_t jobs);

}  // namespace hdsim::study
