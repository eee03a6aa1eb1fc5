#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace hdsim {

/// A run of another program.
struct Tool {
  std::vector<std::string>
      words;  ///< The program, found on PATH, and its arguments. No shell reads them.
  std::filesystem::path folder{};  ///< Where it works, if not where the caller does.
  std::filesystem::path
      log{};  ///< Takes all that it prints. Without one, errors reach the caller's.
  /// Hears, as it comes, what it writes to /dev/fd/3 or, without a log, to its standard output.
  std::function<void(std::string_view)> listen{};
};

struct ToolResult {
  int exit_code = 0;   ///< 127 if it could not be started; a signal that ended it, negated.
  std::string output;  ///< Its standard output, unless that went to a log or a listener.
};

[[nodiscard]] ToolResult run_tool(Tool tool);

}  // namespace hdsim
