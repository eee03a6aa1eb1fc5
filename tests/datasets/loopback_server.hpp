#pragma once

#include <string>
#include <thread>
#include <vector>

namespace hdsim::tests {

/// An HTTP server on 127.0.0.1 that answers its requests with `replies`, in order. An empty reply
/// leaves the client waiting.
class LoopbackServer {
 public:
  explicit LoopbackServer(std::vector<std::string> replies);
  ~LoopbackServer();
  LoopbackServer(const LoopbackServer&) = delete;
  LoopbackServer& operator=(const LoopbackServer&) = delete;

  [[nodiscard]] const std::string& url() const { return url_; }
  /// Stops the server, and returns the paths that it was asked for.
  std::vector<std::string> finish();

 private:
  void serve(const std::vector<std::string>& replies);

  int listener_;
  std::string url_;
  std::vector<std::string> paths_;
  std::thread thread_;
};

}  // namespace hdsim::tests
