#include "tests/datasets/loopback_server.hpp"

#include <cerrno>
#include <cstdlib>
#include <system_error>
#include <utility>

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

namespace hdsim::tests {

LoopbackServer::LoopbackServer(std::vector<std::string> replies)
    : listener_(socket(AF_INET, SOCK_STREAM, 0)) {
  // A proxy in the environment would carry the requests off this machine.
  setenv("no_proxy", "*", 1);
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  socklen_t size = sizeof(address);
  auto* const generic = reinterpret_cast<sockaddr*>(&address);
  if (bind(listener_, generic, size) != 0 || listen(listener_, 1) != 0 ||
      getsockname(listener_, generic, &size) != 0) {
    throw std::system_error(errno, std::generic_category(),
                            "cannot listen on the loopback address");
  }
  url_ = "http://127.0.0.1:" + std::to_string(ntohs(address.sin_port));
  thread_ = std::thread(&LoopbackServer::serve, this, std::move(replies));
}

LoopbackServer::~LoopbackServer() {
  finish();
  close(listener_);
}

std::vector<std::string> LoopbackServer::finish() {
  shutdown(listener_, SHUT_RDWR);
  if (thread_.joinable()) {
    thread_.join();
  }
  return paths_;
}

void LoopbackServer::serve(const std::vector<std::string>& replies) {
  for (int client = 0; (client = accept(listener_, nullptr, nullptr)) >= 0; close(client)) {
    std::string request;
    char byte = 0;
    while (!request.ends_with("\r\n\r\n") && recv(client, &byte, 1, 0) == 1) {
      request += byte;
    }
    const std::size_t path = request.find(' ') + 1;
    paths_.push_back(request.substr(path, request.find(' ', path) - path));
    if (paths_.size() > replies.size()) {
      continue;
    }
    if (const std::string& reply = replies[paths_.size() - 1]; reply.empty()) {
      recv(client, &byte, 1, 0);
    } else {
      send(client, reply.data(), reply.size(), MSG_NOSIGNAL);
    }
  }
}

}  // namespace hdsim::tests
