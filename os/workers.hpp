#pragma once

#include <cstddef>
#include <functional>
#include <string>

namespace hdsim {

/// Numbered pieces of work. `work` runs in a worker, a fork of the caller that sees its memory as
/// it was; the other two run in the caller, in the order in which the pieces end.
struct Tasks {
  std::size_t count = 0;
  std::function<std::string(std::size_t task)> work;
  std::function<void(std::size_t task, std::string result)> done;
  /// The work threw, or its worker died. Without it, the cause is thrown as a std::runtime_error.
  std::function<void(std::size_t task, const std::string& cause)> failed{};
};

/// Runs the tasks, in rising order, on up to `jobs` worker processes. A worker that dies is
/// replaced. No worker outlives the call or the caller. The caller must have no other thread
/// running.
void run_in_workers(const Tasks& tasks, std::size_t jobs);

/// The result of `work` in a worker of its own. Throws std::runtime_error if that fails.
[[nodiscard]] std::string run_in_child(const std::function<std::string()>& work);

}  // namespace hdsim
