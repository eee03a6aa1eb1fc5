#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <stdexcept>
#include <string>

namespace hdsim::datasets {

/// Told the bytes received so far, and the total, which is 0 while unknown.
using TransferProgress = std::function<void(std::size_t received, std::size_t total)>;

class TransferError : public std::runtime_error {
 public:
  TransferError(const std::string& cause, bool may_pass)
      : std::runtime_error(cause), may_pass_(may_pass) {}

  /// Whether another attempt could succeed: after a time-out, but not after "not found".
  [[nodiscard]] bool may_pass() const { return may_pass_; }

 private:
  bool may_pass_;
};

/// Gets an http, https or file URL in one attempt, following redirects. It gives up when it cannot
/// connect or nothing arrives for `patience`. Throws TransferError.
[[nodiscard]] std::string http_get(const std::string& url, std::chrono::seconds patience,
                                   const TransferProgress& progress);

}  // namespace hdsim::datasets
