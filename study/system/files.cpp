#include "study/system/files.hpp"

#include <fstream>

#include <fcntl.h>
#include <sys/file.h>

#include "core/input_error.hpp"

namespace hdsim::study {

void write_file(const std::filesystem::path& file,
                const std::function<void(std::ostream&)>& write) {
  const std::filesystem::path draft = file.string() + ".part";
  std::filesystem::create_directories(std::filesystem::absolute(file).parent_path());
  std::ofstream stream(draft, std::ios::binary);
  if (stream) {
    write(stream);
    stream.close();
  }
  if (!stream) {
    const std::error_code cause(errno, std::generic_category());
    std::filesystem::remove(draft);
    throw std::system_error(cause, "cannot write " + file.string());
  }
  std::filesystem::rename(draft, file);
}

void write_file(const std::filesystem::path& file, std::string_view text) {
  write_file(file, [text](std::ostream& stream) { stream << text; });
}

FolderLock::FolderLock(const std::filesystem::path& folder, const std::function<void()>& waiting) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) {
    throw InputError({folder}, "cannot create this folder: " + error.message());
  }
  const std::filesystem::path name = folder / ".lock";
  file_ = FileDescriptor(checked(open(name.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666),
                                 "write in " + folder.string()));
  if (flock(file_.number(), LOCK_EX | LOCK_NB) != 0) {
    waiting();
    checked(flock(file_.number(), LOCK_EX), "lock " + name.string());
  }
}

}  // namespace hdsim::study
