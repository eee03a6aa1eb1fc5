#include "study/system/command.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>

namespace hdsim::study {

std::string shell_line(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) {
    line += line.empty() ? "'" : " '";
    for (const char letter : word) {
      line += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    }
    line += '\'';
  }
  return line;
}

CommandResult run_command(const std::vector<std::string>& words) {
  std::FILE* pipe = popen(shell_line(words).c_str(), "r");
  if (pipe == nullptr) {
    throw std::system_error(errno, std::generic_category(), "cannot run " + words.front());
  }
  CommandResult result;
  for (int letter = std::fgetc(pipe); letter != EOF; letter = std::fgetc(pipe)) {
    result.output += static_cast<char>(letter);
  }
  result.succeeded = pclose(pipe) == 0;
  return result;
}

}  // namespace hdsim::study
