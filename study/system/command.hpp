#pragma once

#include <string>
#include <vector>

namespace hdsim::study {

struct CommandResult {
  bool succeeded = false;
  std::string output;  ///< Its standard output; its standard error is the caller's.
};

/// Joins words into a command line in which a POSIX shell takes each one literally.
[[nodiscard]] std::string shell_line(const std::vector<std::string>& words);

/// Runs a program found on PATH, with the other words as its arguments, and waits for it.
[[nodiscard]] CommandResult run_command(const std::vector<std::string>& words);

}  // namespace hdsim::study
