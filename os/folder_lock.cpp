#include "os/folder_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include "core/input_error.hpp"

namespace hdsim {

bool has_file_locks(const std::filesystem::path& folder) {
  const FileDescriptor handle(open(folder.c_str(), O_RDONLY | O_CLOEXEC));
  struct flock query {};
  query.l_type = F_RDLCK;
  return fcntl(handle.number(), F_GETLK, &query) == 0 ||
         (errno != ENOSYS && errno != ENOLCK && errno != EOPNOTSUPP);
}

FolderLock::FolderLock(const std::filesystem::path& folder, bool is_ours,
                       const std::vector<std::string>& files, Observer& observer) {
  for (const std::string& name : files) {
    if (!is_ours && exists(folder / name)) {
      throw InputError({folder / name},
                       "the results would overwrite this file; choose another folder with -o");
    }
  }
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) {
    throw InputError({folder}, "cannot create this folder: " + error.message());
  }
  const std::filesystem::path name = folder / ".lock";
  file_ = FileDescriptor(checked(open(name.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666),
                                 "write in " + folder.string()));
  if (flock(file_.number(), LOCK_EX | LOCK_NB) == 0) {
    return;
  }
  if (errno != EWOULDBLOCK) {
    observer.note("warning: " + folder.string() +
                  " cannot be locked, so start no other hdsim on it meanwhile");
  } else {
    observer.note("Waiting for another hdsim that is using " + folder.string());
    checked(flock(file_.number(), LOCK_EX), "lock " + name.string());
  }
}

}  // namespace hdsim
