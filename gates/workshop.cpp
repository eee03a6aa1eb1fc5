#include "gates/workshop.hpp"

#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "gates/scripts.hpp"
#include "os/files.hpp"
#include "os/tool.hpp"

namespace hdsim::gates {

Workshop::Workshop(std::filesystem::path log_prefix, Observer& observer)
    : log_prefix_(std::move(log_prefix)), observer_(observer) {
  rtl::write_files(folder(), shipped_scripts());
}

void Workshop::write(const std::string& name, std::string_view text) const {
  write_file(folder() / name, text);
}

std::string Workshop::read(const std::string& name) const { return read_text(folder() / name); }

std::string Workshop::run(const std::vector<std::string>& words, std::string_view last_words,
                          const Listener& listen) const {
  const std::string name = words.front() + ".log";
  // Yosys and Icarus pass the path of their temporary files through a shell.
  std::vector<std::string> command{"env", "TMPDIR=.", "TMP=."};
  command.insert(command.end(), words.begin(), words.end());
  const int exit_code = run_tool({command, folder(), folder() / name, listen}).exit_code;
  std::string log = read(name);
  if (exit_code != 0 || log.find(last_words) == std::string::npos) {
    const std::string kept = log_prefix_.string() + name;
    write_file(kept, log);
    throw std::runtime_error(fmt::format("{} failed; its log is {}", words.front(), kept));
  }
  return log;
}

void require_tools(const std::vector<std::string>& tools) {
  for (const std::string& tool : tools) {
    constexpr int not_started = 127;
    if (run_tool({{tool, tool == "sta" ? "-version" : "-V"}, {}, "/dev/null"}).exit_code ==
        not_started) {
      throw std::runtime_error(fmt::format("{} is not on the PATH; install the package {}", tool,
                                           tool == "sta" ? "opensta" : tool));
    }
  }
}

}  // namespace hdsim::gates
