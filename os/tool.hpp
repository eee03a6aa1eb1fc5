#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace hdsim {

/// A run of another program.
struct Tool {
  std::vector<std::string>
      words;  ///< The program, found on PATH, and its arguments. No shell reads them.
  std::filesystem::path folder{};  ///< Where it works, if not where the caller does.
  std::filesystem::path
      log{};  ///< Takes all that it prints. Without one, errors reach the caller's.
};

struct ToolResult {
  int exit_code = 0;   ///< 127 if it could not be started; a signal that ended it, negated.
  std::string output;  ///< Its standard output, unless that went to a log.
};

[[nodiscard]] ToolResult run_tool(Tool tool);

}  // namespace hdsim
