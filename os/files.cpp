#include "os/files.hpp"

#include <fstream>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>

#include "core/input_error.hpp"

namespace hdsim {
namespace {

void require_plain_or_absent(const std::filesystem::path& file) {
  if (!file.has_filename() || (exists(file) && !is_regular_file(file))) {
    throw InputError({file}, "this is a folder or a device; give the name of a file to write");
  }
}

}  // namespace

void write_file(const std::filesystem::path& file,
                const std::function<void(std::ostream&)>& write) {
  require_plain_or_absent(file);
  const std::filesystem::path target = weakly_canonical(absolute(file));
  const std::filesystem::path draft = target.string() + ".part";
  create_directories(target.parent_path());
  try {
    std::ofstream stream(draft, std::ios::binary);
    if (stream) {
      write(stream);
      stream.close();
    }
    if (!stream) {
      throw std::system_error(errno, std::generic_category(), "cannot write " + file.string());
    }
    std::filesystem::rename(draft, target);
  } catch (...) {
    std::error_code ignored;
    std::filesystem::remove(draft, ignored);
    throw;
  }
}

void write_file(const std::filesystem::path& file, std::string_view text) {
  write_file(file, [text](std::ostream& stream) { stream << text; });
}

bool holds_mark(const std::filesystem::path& file, std::string_view mark) {
  std::string start(4096, '\0');
  std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
  return start.find(mark) != std::string::npos;
}

void require_replaceable(const std::filesystem::path& file, std::string_view mark,
                         std::string_view kind) {
  require_plain_or_absent(file);
  if (exists(file) && !is_empty(file) && !holds_mark(file, mark)) {
    throw InputError(
        {file},
        fmt::format(
            "this is not {}, so hdsim will not overwrite it; delete it, or choose another name",
            kind));
  }
}

FolderLock::FolderLock(const std::filesystem::path& folder, bool is_ours,
                       const std::vector<std::string_view>& files, Observer& observer) {
  for (const std::string_view name : files) {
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
  if (flock(file_.number(), LOCK_EX | LOCK_NB) != 0) {
    observer.note("Waiting for another hdsim that is using " + folder.string());
    checked(flock(file_.number(), LOCK_EX), "lock " + name.string());
  }
}

}  // namespace hdsim
