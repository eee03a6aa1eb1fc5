#include "os/tool.hpp"

#include <algorithm>
#include <array>
#include <cstdio>

#include <fcntl.h>

#include "os/file_descriptor.hpp"
#include "os/process.hpp"

namespace hdsim {

ToolResult run_tool(Tool tool) {
  std::vector<char*> arguments(tool.words.size() + 1);
  std::ranges::transform(tool.words, arguments.begin(),
                         [](std::string& word) { return word.data(); });
  std::array<int, 2> ends{};
  checked(pipe2(ends.data(), O_CLOEXEC), "open a pipe");
  const FileDescriptor reading(ends[0]);
  FileDescriptor writing(ends[1]);
  FileDescriptor log;
  if (!tool.log.empty()) {
    log = FileDescriptor(
        checked(open(tool.log.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666),
                "write " + tool.log.string()));
  }
  Process process([&] {
    dup2(tool.log.empty() ? writing.number() : log.number(), STDOUT_FILENO);
    dup2(tool.log.empty() ? STDERR_FILENO : STDOUT_FILENO, STDERR_FILENO);
    if (tool.listen) {
      dup2(writing.number(), 3);  // Never itself: the reading end has the lower number.
    }
    if (tool.folder.empty() || chdir(tool.folder.c_str()) == 0) {
      execvp(arguments.front(), arguments.data());
    }
    std::perror(arguments.front());
    return 127;
  });
  writing = FileDescriptor();

  std::string output;
  std::array<char, BUFSIZ> block{};
  while (const auto bytes =
             checked(TEMP_FAILURE_RETRY(read(reading.number(), block.data(), block.size())),
                     "read a pipe")) {
    const std::string_view text(block.data(), static_cast<std::size_t>(bytes));
    if (tool.listen) {
      tool.listen(text);
    } else {
      output += text;
    }
  }
  return {process.wait(), output};
}

}  // namespace hdsim
