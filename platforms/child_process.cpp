#include "platforms/child_process.hpp"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <stdexcept>
#include <system_error>

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace hdsim::platforms {
namespace {

constexpr int work_threw = 3;

[[noreturn]] void throw_system_error(const char* doing) {
  throw std::system_error(errno, std::generic_category(), doing);
}

// It ends with _Exit, since the destructors and buffers that it inherited are the parent's.
[[noreturn]] void be_child(const std::function<std::string()>& work, pid_t parent,
                           std::FILE* answer) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) {
    std::_Exit(EXIT_FAILURE);
  }
  std::string text;
  int status = EXIT_SUCCESS;
  try {
    text = work();
  } catch (const std::exception& error) {
    text = error.what();
    status = work_threw;
  }
  const bool written =
      std::fwrite(text.data(), 1, text.size(), answer) == text.size() && std::fflush(answer) == 0;
  std::_Exit(written ? status : EXIT_FAILURE);
}

struct CloseStream {
  void operator()(std::FILE* stream) const { std::fclose(stream); }
};

}  // namespace

std::string run_in_child(const std::function<std::string()>& work) {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) {
    throw_system_error("cannot open a pipe to a simulation");
  }
  const std::unique_ptr<std::FILE, CloseStream> reading(fdopen(ends[0], "r"));
  std::unique_ptr<std::FILE, CloseStream> writing(fdopen(ends[1], "w"));
  const pid_t parent = getpid();
  const pid_t child = reading && writing ? fork() : -1;
  if (child < 0) {
    throw_system_error("cannot start a simulation");
  }
  if (child == 0) {
    be_child(work, parent, writing.get());
  }
  writing.reset();

  std::string text;
  std::array<char, BUFSIZ> block{};
  while (const std::size_t bytes = std::fread(block.data(), 1, block.size(), reading.get())) {
    text.append(block.data(), bytes);
  }
  int status = 0;
  if (std::ferror(reading.get()) != 0 || waitpid(child, &status, 0) < 0) {
    throw_system_error("lost a simulation");
  }
  if (WIFSIGNALED(status)) {
    throw std::runtime_error(std::string("the simulation died: ") + strsignal(WTERMSIG(status)));
  }
  if (WEXITSTATUS(status) != EXIT_SUCCESS) {
    throw std::runtime_error(WEXITSTATUS(status) == work_threw ? text : "the simulation failed");
  }
  return text;
}

}  // namespace hdsim::platforms
