#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/observer.hpp"
#include "os/file_descriptor.hpp"

namespace hdsim {

/// Some mounts of Lustre and NFS have none.
[[nodiscard]] bool has_file_locks(const std::filesystem::path& folder);

/// Keeps other hdsim processes out of a folder while it lives. The system releases it however its
/// owner ends, so no stale lock is ever left. Where there are no locks, it only warns.
class FolderLock {
 public:
  /// Creates the folder if need be, and waits for any other process that holds it. Unless `is_ours`
  /// from an earlier run, throws InputError if it already has one of the `files` to be written.
  FolderLock(const std::filesystem::path& folder, bool is_ours,
             const std::vector<std::string>& files, Observer& observer);

 private:
  FileDescriptor file_;
};

}  // namespace hdsim
