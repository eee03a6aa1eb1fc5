#include "study/system/worker_pool.hpp"

#include <array>
#include <csignal>
#include <cstring>
#include <list>
#include <optional>
#include <vector>

#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include "study/system/file_descriptor.hpp"

namespace hdsim::study {
namespace {

struct ReplyHeader {
  std::size_t bytes = 0;
  std::size_t threw = 0;
};

struct Reply {
  bool threw = false;
  std::string body;
};

/// Moves all of `size` bytes with `send` or `recv`. False if the other end has gone.
template <typename Call, typename Byte>
bool transfer(Call call, const FileDescriptor& socket, Byte* data, std::size_t size) {
  while (size > 0) {
    const ssize_t moved = call(socket.number(), data, size, MSG_NOSIGNAL);
    if (moved > 0) {
      data += moved;
      size -= static_cast<std::size_t>(moved);
    } else if (moved == 0 || errno != EINTR) {
      return false;
    }
  }
  return true;
}

bool send_all(const FileDescriptor& socket, const void* data, std::size_t size) {
  return transfer(send, socket, static_cast<const char*>(data), size);
}

bool receive_all(const FileDescriptor& socket, void* data, std::size_t size) {
  return transfer(recv, socket, static_cast<char*>(data), size);
}

Reply attempt(const Tasks& tasks, std::size_t task) {
  try {
    return {false, tasks.work(task)};
  } catch (const std::exception& error) {
    return {true, error.what()};
  }
}

// Leaves by _exit, since the destructors of the copied objects, an open store's among them, are the
// parent's to run.
[[noreturn]] void serve(const Tasks& tasks, const FileDescriptor& socket, pid_t parent) noexcept {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  std::signal(SIGINT, SIG_DFL);
  std::size_t task = 0;
  while (getppid() == parent && receive_all(socket, &task, sizeof task)) {
    const Reply reply = attempt(tasks, task);
    const ReplyHeader header{reply.body.size(), reply.threw ? 1U : 0U};
    send_all(socket, &header, sizeof header);
    send_all(socket, reply.body.data(), reply.body.size());
  }
  _exit(0);
}

/// A worker process, from the caller's side.
class Worker {
 public:
  explicit Worker(const Tasks& tasks) {
    std::array<int, 2> ends{};
    checked(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), "connect a worker");
    socket_ = FileDescriptor(ends[0]);
    const FileDescriptor far_end(ends[1]);
    const pid_t parent = getpid();
    process_ = checked(fork(), "start a worker");
    if (process_ == 0) {
      serve(tasks, far_end, parent);
    }
  }
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker() {
    if (process_ > 0) {
      end();
    }
  }

  [[nodiscard]] int socket() const { return socket_.number(); }
  [[nodiscard]] std::size_t task() const { return task_; }

  void start(std::size_t task) {
    task_ = task;
    send_all(socket_, &task, sizeof task);  // If the worker has died, collect() finds out.
  }

  /// Empty if the worker has died.
  std::optional<Reply> collect() {
    ReplyHeader header;
    if (!receive_all(socket_, &header, sizeof header)) {
      return std::nullopt;
    }
    Reply reply{header.threw != 0, std::string(header.bytes, '\0')};
    if (!receive_all(socket_, reply.body.data(), header.bytes)) {
      return std::nullopt;
    }
    return reply;
  }

  /// Ends the process if it still runs, and says how it ended.
  std::string end() {
    kill(process_, SIGKILL);
    int status = 0;
    waitpid(std::exchange(process_, 0), &status, 0);
    return WIFSIGNALED(status)
               ? std::string("its worker died: ") + strsignal(WTERMSIG(status))
               : "its worker exited with status " + std::to_string(WEXITSTATUS(status));
  }

 private:
  FileDescriptor socket_;
  pid_t process_ = 0;
  std::size_t task_ = 0;
};

std::vector<pollfd> wait_for_any(const std::list<Worker>& workers) {
  std::vector<pollfd> sockets;
  sockets.reserve(workers.size());
  for (const Worker& worker : workers) {
    sockets.push_back({worker.socket(), POLLIN, 0});
  }
  checked(TEMP_FAILURE_RETRY(poll(sockets.data(), sockets.size(), -1)), "wait for a worker");
  return sockets;
}

}  // namespace

void run_in_workers(const Tasks& tasks, std::size_t jobs) {
  std::list<Worker> busy;
  std::size_t next = 0;
  while (next < tasks.count || !busy.empty()) {
    while (busy.size() < jobs && next < tasks.count) {
      busy.emplace_back(tasks).start(next++);
    }
    auto position = busy.begin();
    for (const pollfd& socket : wait_for_any(busy)) {
      const auto worker = position++;
      if (socket.revents == 0) {
        continue;
      }
      const std::size_t task = worker->task();
      std::optional<Reply> reply = worker->collect();
      if (reply && next < tasks.count) {
        worker->start(next++);  // Before the callbacks, so that it works while they do.
      } else {
        const std::string ending = worker->end();
        busy.erase(worker);
        if (!reply) {
          reply = Reply{true, ending};
        }
      }
      if (reply->threw) {
        tasks.failed(task, reply->body);
      } else {
        tasks.done(task, std::move(reply->body));
      }
    }
  }
}

}  // namespace hdsim::study
