#include "os/process.hpp"

#include <csignal>
#include <utility>

#include <malloc.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "os/file_descriptor.hpp"

namespace hdsim {
namespace {

// It leaves by _exit, since the destructors and buffers that it inherited are the parent's.
[[noreturn]] void be_child(const std::function<int()>& body, pid_t parent) noexcept {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  std::signal(SIGINT, SIG_DFL);
  _exit(getppid() == parent ? body() : 1);
}

}  // namespace

Process::Process(const std::function<int()>& body) {
  malloc_trim(0);  // A fork would copy the page tables of freed memory too.
  const pid_t parent = getpid();
  id_ = checked(fork(), "start a process");
  if (id_ == 0) {
    be_child(body, parent);
  }
}

int Process::wait() {
  if (const pid_t id = std::exchange(id_, 0); id > 0) {
    TEMP_FAILURE_RETRY(waitpid(id, &status_, 0));
  }
  return WIFSIGNALED(status_) ? -WTERMSIG(status_) : WEXITSTATUS(status_);
}

int Process::kill() {
  if (id_ > 0) {
    ::kill(id_, SIGKILL);
  }
  return wait();
}

}  // namespace hdsim
