#include "os/files.hpp"

#include <fstream>
#include <sstream>

#include <fmt/format.h>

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

std::string read_text(const std::filesystem::path& file) {
  std::ostringstream text;
  if (is_regular_file(file)) {
    text << std::ifstream(file, std::ios::binary).rdbuf();
  }
  return std::move(text).str();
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

}  // namespace hdsim
