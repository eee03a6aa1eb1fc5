#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <string_view>
#include <vector>

#include "core/observer.hpp"
#include "os/file_descriptor.hpp"

namespace hdsim {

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
  /// Creates the folder if need be, and waits for any other process that holds it. Unless `is_ours`
  /// from an earlier run, throws InputError if it already has one of the `files` to be written.
  FolderLock(const std::filesystem::path& folder, bool is_ours,
             const std::vector<std::string_view>& files, Observer& observer);

 private:
  FileDescriptor file_;
};

}  // namespace hdsim
