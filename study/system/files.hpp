#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <string_view>

#include "study/system/file_descriptor.hpp"

namespace hdsim::study {

/// Writes a file so that, whatever goes wrong, a reader finds the old one or the whole new one. A
/// link is followed. Throws InputError if the name is that of a folder or a device.
void write_file(const std::filesystem::path& file, const std::function<void(std::ostream&)>& write);
void write_file(const std::filesystem::path& file, std::string_view text);

/// Whether `mark` is near the start of a file.
[[nodiscard]] bool holds_mark(const std::filesystem::path& file, std::string_view mark);

/// Keeps a slip on the command line from costing a file: throws InputError unless `file` is absent,
/// empty or, going by `mark`, an earlier `kind`.
void require_replaceable(const std::filesystem::path& file, std::string_view mark,
                         std::string_view kind);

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
