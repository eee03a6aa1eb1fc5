#pragma once

#include <cerrno>
#include <string>
#include <system_error>
#include <utility>

#include <unistd.h>

namespace hdsim {

/// Passes on the result of a system call, or throws if it reports failure.
template <typename Result>
Result checked(Result result, const std::string& doing) {
  if (result < 0) {
    throw std::system_error(errno, std::generic_category(), "cannot " + doing);
  }
  return result;
}

/// Owns an open file, pipe or socket.
class FileDescriptor {
 public:
  explicit FileDescriptor(int number = -1) : number_(number) {}
  FileDescriptor(FileDescriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  FileDescriptor& operator=(FileDescriptor other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~FileDescriptor() {
    if (number_ >= 0) {
      close(number_);
    }
  }

  [[nodiscard]] int number() const { return number_; }

 private:
  int number_;
};

}  // namespace hdsim
