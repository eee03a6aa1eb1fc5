#include "formats/binary/npz.hpp"

#include <memory>
#include <stdexcept>

#include <archive.h>
#include <archive_entry.h>

#include "formats/binary/npy.hpp"

namespace hdsim {
namespace {

constexpr std::string_view npy_suffix = ".npy";

la_ssize_t append_to_string(archive* /*writer*/, void* bytes, const void* block, std::size_t size) {
  static_cast<std::string*>(bytes)->append(static_cast<const char*>(block), size);
  return static_cast<la_ssize_t>(size);
}

}  // namespace

std::vector<std::string> list_npz(const std::filesystem::path& path) {
  std::vector<std::string> names;
  for (const std::string& member : list_members(path)) {
    if (member.ends_with(npy_suffix)) {
      names.push_back(member.substr(0, member.size() - npy_suffix.size()));
    }
  }
  return names;
}

Array read_npz(const std::filesystem::path& path, const std::string& array) {
  return parse_npy(read_member(path, array + std::string(npy_suffix)));
}

std::string to_npz(const std::vector<NpzEntry>& entries) {
  std::string bytes;
  const std::unique_ptr<archive, decltype(&archive_write_free)> writer(archive_write_new(),
                                                                       archive_write_free);
  const auto check = [&](la_ssize_t status) {
    if (status < ARCHIVE_WARN) {
      throw std::runtime_error("libarchive cannot write a zip archive");
    }
  };
  check(archive_write_set_format_zip(writer.get()));
  check(archive_write_set_options(writer.get(), "zip:compression-level=1"));
  check(archive_write_set_bytes_in_last_block(writer.get(), 1));
  check(archive_write_open(writer.get(), &bytes, nullptr, append_to_string, nullptr));
  for (const auto& [name, npy] : entries) {
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                              archive_entry_free);
    archive_entry_set_pathname(entry.get(), (name + std::string(npy_suffix)).c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
    archive_entry_set_size(entry.get(), static_cast<la_int64_t>(npy.size()));
    check(archive_write_header(writer.get(), entry.get()));
    check(archive_write_data(writer.get(), npy.data(), npy.size()));
  }
  check(archive_write_close(writer.get()));
  return bytes;
}

}  // namespace hdsim
