#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace hdsim {

/// The unpacked contents of a file.
struct InputFile {
  std::string name;  ///< Its path, for messages.
  std::string bytes;
};

/// Reads a file that may be compressed, or be the only one in a zip or tar archive. A path such as
/// `set.zip/train.csv` picks a member. Throws InputError, also for a workbook and past a limit.
[[nodiscard]] InputFile read_file(const std::filesystem::path& path);

/// The files in a zip or tar archive; none if `path` is anything else.
[[nodiscard]] std::vector<std::string> list_members(const std::filesystem::path& path);

/// A member of an archive as it is stored there, even if it is compressed or an archive itself.
[[nodiscard]] InputFile read_member(const std::filesystem::path& archive,
                                    const std::string& member);

/// The file on disk that a path names or leads into; empty if there is none.
[[nodiscard]] std::filesystem::path file_on_disk(const std::filesystem::path& path);

}  // namespace hdsim
