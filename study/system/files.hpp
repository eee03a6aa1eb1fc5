#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <string_view>

#include "study/system/file_descriptor.hpp"

namespace hdsim::study {

/// Writes a file so that, whatever goes wrong, a reader finds the old one or the whole new one.
void write_file(const std::filesystem::path& file, const std::function<void(std::ostream&)>& write);
void write_file(const std::filesystem::path& file, std::string_view text);

/// Keeps other hdsim processes out of a folder while it lives. The system releases it however its
/// owner ends, so no stale lock is ever left.
class FolderLock {
 public:
  /// Creates the folder if need be. If another process holds it, calls `waiting`, then waits.
  FolderLock(const std::filesystem::path& folder, const std::function<void()>& waiting);

 private:
  FileDescriptor file_;
};

}  // namespace hdsim::study
