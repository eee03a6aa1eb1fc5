#include "os/workers.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <list>
#include <optional>
#include <vector>

#include <poll.h>
#include <sys/socket.h>

#include "os/file_descriptor.hpp"
#include "os/process.hpp"

namespace hdsim {
namespace {

struct ReplyHeader {
  std::size_t bytes = 0;
  std::size_t threw = 0;
};

/// Moves all of `size` bytes with `send` or `recv`. False if the other end has gone.
template <typename Call>
bool transfer(Call call, const FileDescriptor& socket, void* data, std::size_t size) {
  for (std::size_t done = 0; done < size;) {
    const auto moved = TEMP_FAILURE_RETRY(
        call(socket.number(), static_cast<char*>(data) + done, size - done, MSG_NOSIGNAL));
    if (moved <= 0) {
      return false;
    }
    done += static_cast<std::size_t>(moved);
  }
  return true;
}

int serve(const Tasks& tasks, const FileDescriptor& socket) {
  for (std::size_t task = 0; transfer(recv, socket, &task, sizeof task);) {
    ReplyHeader header;
    std::string body;
    try {
      body = tasks.work(task);
    } catch (const std::exception& error) {
      body = error.what();
      header.threw = 1;
    }
    header.bytes = body.size();
    transfer(send, socket, &header, sizeof header);
    transfer(send, socket, body.data(), body.size());
  }
  return 0;
}

/// A worker process, from the caller's side.
struct Worker {
  FileDescriptor socket;
  std::optional<Process> process;
  std::size_t task = 0;

  explicit Worker(const Tasks& tasks) {
    std::array<int, 2> ends{};
    checked(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), "connect a worker");
    socket = FileDescriptor(ends[0]);
    const FileDescriptor far_end(ends[1]);
    process.emplace([&] { return serve(tasks, far_end); });
  }

  void start(std::size_t next) {
    task = next;
    transfer(send, socket, &task, sizeof task);  // If the worker has died, collect() finds out.
  }

  /// Whether the task succeeded. `reply` becomes its result, or else the cause.
  bool collect(std::string& reply) {
    if (ReplyHeader header; transfer(recv, socket, &header, sizeof header)) {
      reply.resize(header.bytes);
      if (transfer(recv, socket, reply.data(), reply.size())) {
        return header.threw == 0;
      }
    }
    const int code = process->kill();
    reply = code < 0 ? std::string("its worker died: ") + strsignal(-code)
                     : "its worker exited with status " + std::to_string(code);
    return false;
  }
};

}  // namespace

void run_in_workers(const Tasks& tasks, std::size_t jobs) {
  std::list<Worker> busy;
  std::size_t next = 0;
  while (next < tasks.count || !busy.empty()) {
    while (busy.size() < jobs && next < tasks.count) {
      busy.emplace_back(tasks).start(next++);
    }
    std::vector<pollfd> sockets;
    sockets.reserve(busy.size());
    for (const Worker& worker : busy) {
      sockets.push_back({worker.socket.number(), POLLIN, 0});
    }
    checked(TEMP_FAILURE_RETRY(poll(sockets.data(), sockets.size(), -1)), "wait for a worker");

    const auto worker = std::next(
        busy.begin(), std::ranges::max_element(sockets, {}, &pollfd::revents) - sockets.begin());
    const std::size_t task = worker->task;
    std::string reply;
    const bool succeeded = worker->collect(reply);
    if (succeeded && next < tasks.count) {
      worker->start(next++);  // Before the callback, so that it works meanwhile.
      busy.splice(busy.end(), busy, worker);
    } else {
      busy.erase(worker);
    }
    if (succeeded) {
      tasks.done(task, std::move(reply));
    } else if (tasks.failed) {
      tasks.failed(task, reply);
    } else {
      throw std::runtime_error(reply);
    }
  }
}

std::string run_in_child(const std::function<std::string()>& work) {
  std::string result;
  run_in_workers({1, [&](std::size_t /*task*/) { return work(); },
                  [&](std::size_t /*task*/, std::string reply) { result = std::move(reply); }},
                 1);
  return result;
}

}  // namespace hdsim
