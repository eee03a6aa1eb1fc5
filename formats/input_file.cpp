#include "formats/input_file.hpp"

#include <algorithm>
#include <array>
#include <clocale>
#include <fstream>
#include <memory>
#include <new>
#include <optional>
#include <sstream>
#include <utility>

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/input_error.hpp"
#include "formats/gzip.hpp"
#include "formats/limits.hpp"
#include "formats/text/strings.hpp"

namespace hdsim {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t read_block_bytes = 1 << 16;
constexpr std::string_view gzip_signature = "\x1F\x8B";
constexpr const char* is_a_workbook = "this is a workbook; save its sheet as CSV";

/// How the files begin that are not read, and what to say of each.
constexpr auto foreign_formats = std::to_array<std::array<const char*, 2>>({
    {"\xD0\xCF\x11\xE0", is_a_workbook},
    {"MATLAB 5.0 MAT-file", "this is a MATLAB file; save its matrix with writematrix"},
    {"MATLAB 7.3 MAT-file", "this is a MATLAB file; save its matrix with writematrix"},
    {"\x89HDF", "this is an HDF5 file; save its arrays as .npz or CSV"},
    {"PAR1\x15", "this is a Parquet file; save its table as CSV"},
});

/// libarchive gives members' names in the thread's locale, and drops those it cannot express there.
class Utf8Locale {
 public:
  Utf8Locale() : utf8_(newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr)), before_(uselocale(utf8_)) {}
  ~Utf8Locale() {
    uselocale(before_);
    if (utf8_ != nullptr) {
      freelocale(utf8_);
    }
  }
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;

 private:
  locale_t utf8_;
  locale_t before_;
};

/// Walks the members of an archive. Any other file, compressed or not, is its own single member.
class ArchiveReader {
 public:
  explicit ArchiveReader(const fs::path& path) : ArchiveReader(path.string(), fs::file_size(path)) {
    archive_read_support_format_zip(archive_.get());
    archive_read_support_format_tar(archive_.get());
    // This reads on past the end mark, and so to the checksum.
    archive_read_set_format_option(archive_.get(), "tar", "read_concatenated_archives", "1");
    std::string start(gzip_signature.size(), '\0');
    std::ifstream(path).read(start.data(), std::ssize(start));
    check(start == gzip_signature
              ? open_gzip(std::make_unique<std::ifstream>(path))
              : archive_read_open_filename(archive_.get(), path.c_str(), read_block_bytes));
  }

  /// `file` must outlive the reader.
  explicit ArchiveReader(const InputFile& file) : ArchiveReader(file.name, file.bytes.size()) {
    check(file.bytes.starts_with(gzip_signature)
              ? open_gzip(std::make_unique<std::istringstream>(file.bytes))
              : archive_read_open_memory(archive_.get(), file.bytes.data(), file.bytes.size()));
  }

  /// Moves to the next file, past folders and what macOS adds, and returns its name.
  std::optional<std::string> next_member() {
    const Utf8Locale locale;
    while (check(archive_read_next_header(archive_.get(), &entry_)) != ARCHIVE_EOF) {
      const char* const stored = archive_entry_pathname(entry_);
      const fs::path name = fs::path(stored == nullptr ? "" : stored).lexically_normal();
      if (is_compressed() && is_archive()) {
        // Passing over a member of a compressed tar archive means unpacking it.
        passed_bytes_ += std::min(declared_size(), max_stream_bytes + 1);
        refuse_beyond(passed_bytes_, stream_limit());
      }
      if (archive_entry_filetype(entry_) == AE_IFREG && name.filename() != ".DS_Store" &&
          !name.filename().string().starts_with("._")) {
        return name.string();
      }
    }
    return std::nullopt;
  }

  /// Known once there is a member.
  [[nodiscard]] bool is_archive() const {
    return archive_format(archive_.get()) != ARCHIVE_FORMAT_RAW;
  }
  [[nodiscard]] bool is_compressed() const {
    return gzip_ || archive_filter_count(archive_.get()) > 1;
  }

  /// Ends the walk.
  std::string read_bytes() {
    const bool size_is_known =
        is_archive() ? archive_entry_size_is_set(entry_) != 0 : !is_compressed();
    const std::size_t limit = size_is_known ? max_file_bytes : stream_limit();
    const std::size_t size = is_archive() ? declared_size() : stored_size_;
    refuse_beyond(size, limit);
    std::string bytes;
    std::string block(read_block_bytes, '\0');
    reserve(bytes, size);
    while (const auto count = archive_read_data(archive_.get(), block.data(), block.size())) {
      if (count < 0) {
        check(ARCHIVE_FATAL);
      }
      const std::size_t needed = bytes.size() + static_cast<std::size_t>(count);
      refuse_beyond(needed, limit);
      if (needed > bytes.capacity()) {
        if (size_is_known) {
          throw InputError({name_}, "it holds more than its stated size; the file is damaged");
        }
        // One last step to the limit keeps the old and the new block together well under twice it.
        reserve(bytes, needed > limit / 8 ? limit : 2 * needed);
      }
      bytes.append(block, 0, static_cast<std::size_t>(count));
    }
    check_rest_of_stream();
    return bytes;
  }

 private:
  ArchiveReader(std::string name, std::size_t stored_size)
      : archive_(archive_read_new(), archive_read_free),
        name_(std::move(name)),
        stored_size_(stored_size) {
    archive_read_support_filter_compress(archive_.get());
    archive_read_support_filter_bzip2(archive_.get());
    archive_read_support_filter_xz(archive_.get());
    archive_read_support_filter_zstd(archive_.get());
    archive_read_support_format_raw(archive_.get());
    archive_read_support_format_empty(archive_.get());
  }

  int open_gzip(std::unique_ptr<std::istream> packed) {
    const auto read = [](archive* reader, void* gzip, const void** block) -> la_ssize_t {
      try {
        const std::string_view bytes = static_cast<GzipReader*>(gzip)->read();
        *block = bytes.data();
        return std::ssize(bytes);
      } catch (const std::runtime_error& error) {
        archive_set_error(reader, EILSEQ, "it is damaged (%s)", error.what());
        return ARCHIVE_FATAL;
      }
    };
    return archive_read_open(archive_.get(), &gzip_.emplace(std::move(packed)), nullptr, read,
                             nullptr);
  }

  /// A checksum follows what it covers, and libarchive stops quietly at a damaged bzip2 signature.
  void check_rest_of_stream() {
    while (is_compressed() && is_archive() && next_member()) {
    }
    if (!is_archive() && archive_filter_code(archive_.get(), 0) == ARCHIVE_FILTER_BZIP2 &&
        std::cmp_less(archive_filter_bytes(archive_.get(), -1), stored_size_)) {
      throw InputError({name_}, "cannot read the file: it is damaged before its end");
    }
  }

  /// bzip2 unpacks slowest, so it is stopped sooner.
  [[nodiscard]] std::size_t stream_limit() const {
    const bool is_bzip2 = archive_filter_code(archive_.get(), 0) == ARCHIVE_FILTER_BZIP2;
    return is_bzip2 ? max_stream_bytes / 2 : max_stream_bytes;
  }

  [[nodiscard]] std::size_t declared_size() const {
    return static_cast<std::size_t>(archive_entry_size(entry_));
  }

  int check(int status) const {
    if (status < ARCHIVE_WARN) {
      const char* const cause = archive_error_string(archive_.get());
      throw InputError({name_}, fmt::format("cannot read the file: {}",
                                            trim(cause == nullptr ? "it is damaged" : cause)));
    }
    return status;
  }

  void refuse_beyond(std::size_t size, std::size_t limit) const {
    if (size > limit) {
      throw InputError(
          {name_},
          fmt::format("it holds more than the limit of {} MiB; {}", limit >> 20,
                      limit == max_file_bytes ? "keep a sample of its rows" : "unpack it first"));
    }
  }

  void reserve(std::string& bytes, std::size_t size) const {
    try {
      bytes.reserve(size);
    } catch (const std::bad_alloc&) {
      throw InputError({name_}, fmt::format("there is no memory for its {} MiB", size >> 20));
    }
  }

  std::optional<GzipReader> gzip_;
  std::unique_ptr<archive, decltype(&archive_read_free)> archive_;
  archive_entry* entry_ = nullptr;
  std::string name_;
  std::size_t stored_size_;
  std::size_t passed_bytes_ = 0;
};

InputFile decompressed(InputFile file) {
  ArchiveReader reader(file);
  if (!reader.is_compressed()) {
    return file;
  }
  return {file.name, reader.next_member() ? reader.read_bytes() : ""};
}

std::string member_listing(const std::vector<std::string>& members) {
  constexpr std::size_t most_shown = 12;
  const std::size_t shown = std::min(members.size(), most_shown);
  return fmt::format("{}{}", fmt::join(members.data(), members.data() + shown, ", "),
                     shown < members.size() ? ", ..." : "");
}

InputFile read_whole(const fs::path& path) {
  const std::vector<std::string> members = list_members(path);
  if (members.empty()) {
    ArchiveReader reader(path);
    return decompressed({path.string(), reader.next_member() ? reader.read_bytes() : ""});
  }
  for (const char* const workbook_part : {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}) {
    if (std::ranges::find(members, workbook_part) != members.end()) {
      throw InputError({path.string()}, is_a_workbook);
    }
  }
  if (members.size() > 1) {
    throw InputError({path.string()}, fmt::format("the archive holds {}; name one, as in {}",
                                                  member_listing(members),
                                                  (path.filename() / members.front()).string()));
  }
  return decompressed(read_member(path, members.front()));
}

}  // namespace

InputFile read_file(const fs::path& path) {
  const fs::path on_disk = file_on_disk(path);
  if (on_disk.empty()) {
    std::error_code ignored;
    throw InputError({path.string()}, fs::is_directory(path, ignored)
                                          ? "this is a folder, not a file"
                                          : "there is no such file");
  }
  InputFile file = on_disk == path
                       ? read_whole(path)
                       : decompressed(read_member(on_disk, path.lexically_relative(on_disk)));
  for (const auto& [signature, remedy] : foreign_formats) {
    if (file.bytes.starts_with(signature)) {
      throw InputError({file.name}, remedy);
    }
  }
  return file;
}

std::vector<std::string> list_members(const fs::path& path) {
  std::vector<std::string> members;
  if (!path.empty() && file_on_disk(path) == path) {
    ArchiveReader reader(path);
    for (auto name = reader.next_member(); name && reader.is_archive();
         name = reader.next_member()) {
      members.push_back(*name);
    }
  }
  return members;
}

InputFile read_member(const fs::path& archive, const std::string& member) {
  ArchiveReader reader(archive);
  std::vector<std::string> others;
  for (auto name = reader.next_member(); name && reader.is_archive(); name = reader.next_member()) {
    if (*name == member) {
      return {(archive / member).string(), reader.read_bytes()};
    }
    others.push_back(*name);
  }
  throw InputError({archive.string()},
                   others.empty() ? fmt::format("this is not an archive, so it holds no {}", member)
                                  : fmt::format("the archive holds no {}, only {}", member,
                                                member_listing(others)));
}

fs::path file_on_disk(const fs::path& path) {
  std::error_code ignored;
  for (fs::path part = path; part.has_relative_path(); part = part.parent_path()) {
    if (fs::is_regular_file(part, ignored)) {
      return part;
    }
  }
  return {};
}

}  // namespace hdsim
