#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>

namespace hdsim {

/// Writes a file so that, whatever goes wrong, a reader finds the old one or the whole new one. A
/// link is followed. Throws InputError if the name is that of a folder or a device.
void write_file(const std::filesystem::path& file, const std::function<void(std::ostream&)>& write);
void write_file(const std::filesystem::path& file, std::string_view text);

/// The bytes of a file; none if it is absent or no plain file.
[[nodiscard]] std::string read_text(const std::filesystem::path& file);

/// Whether `mark` is near the start of a file.
[[nodiscard]] bool holds_mark(const std::filesystem::path& file, std::string_view mark);

/// Keeps a slip on the command line from costing a file: throws InputError unless `file` is absent,
/// empty or, going by `mark`, an earlier `kind`.
void require_replaceable(const std::filesystem::path& file, std::string_view mark,
                         std::string_view kind);

}  // namespace hdsim
