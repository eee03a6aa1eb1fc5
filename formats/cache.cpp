#include "formats/cache.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <ostream>
#include <utility>

#include <fmt/format.h>

#include "formats/checksum.hpp"
#include "os/files.hpp"
#include "os/machine.hpp"

namespace hdsim {
namespace {

/// An entry is named by a digest of its key, and begins with one of that name and its value.
constexpr std::size_t digest_length = 64;
/// A small entry counts for this share of the room, which bounds their number too.
constexpr std::uint64_t most_entries = 16'384;
/// The share of the room that is cleared at a time.
constexpr std::uint64_t clearings = 16;

bool is_entry(const std::filesystem::path& file) {
  const std::string stem = file.stem().string();
  return stem.size() == digest_length &&
         stem.find_first_not_of("0123456789abcdef") == std::string::npos;
}

/// A new build may read or train differently, whether or not anyone raised a revision.
std::string identity_of_program() {
  const std::filesystem::path program = "/proc/self/exe";
  std::error_code unknown;
  return fmt::format("{} {};", file_size(program, unknown),
                     last_write_time(program, unknown).time_since_epoch().count());
}

}  // namespace

Cache::Cache(std::filesystem::path folder, std::uint64_t most_bytes)
    : folder_(std::move(folder)),
      most_bytes_(most_bytes),
      program_(identity_of_program()),
      allowance_(std::make_shared<std::atomic<std::int64_t>>(0)) {}

Cache Cache::of_user() {
  const std::optional<std::filesystem::path> folder = cache_folder();
  return folder ? Cache(*folder / "work") : Cache();
}

std::optional<std::string> Cache::find(std::string_view key) const try {
  if (!is_on()) {
    return std::nullopt;
  }
  const std::string name = sha256({program_, key});
  std::string entry = read_text(folder_ / name);
  if (entry.size() < digest_length ||
      !entry.starts_with(sha256({name, std::string_view(entry).substr(digest_length)}))) {
    return std::nullopt;
  }
  std::error_code read_only;
  last_write_time(folder_ / name, std::filesystem::file_time_type::clock::now(), read_only);
  entry.erase(0, digest_length);
  return entry;
} catch (const std::system_error&) {
  return std::nullopt;
}

void Cache::keep(std::string_view key, std::string_view value) const try {
  if (!is_on() || value.size() > most_bytes_ / 4) {
    return;
  }
  create_directories(folder_);
  permissions(folder_, std::filesystem::perms::owner_all);  // It holds users' data.
  const std::string name = sha256({program_, key});
  write_file(folder_ / name, [&](std::ostream& file) { file << sha256({name, value}) << value; });
  const std::uint64_t bytes = std::max(digest_length + value.size(), most_bytes_ / most_entries);
  if ((*allowance_ -= static_cast<std::int64_t>(bytes)) < 0) {
    make_room();
  }
} catch (const std::runtime_error&) {
  return;  // The disk is full or not ours, or another run has just kept the same.
}

void Cache::make_room() const {
  *allowance_ = static_cast<std::int64_t>(most_bytes_ / clearings);
  std::multimap<std::filesystem::file_time_type, std::filesystem::path, std::greater<>>
      newest_first;
  std::error_code gone;
  for (const std::filesystem::path& file : std::filesystem::directory_iterator(folder_)) {
    if (is_entry(file)) {
      newest_first.emplace(last_write_time(file, gone), file);
    }
  }
  std::uint64_t bytes = most_bytes_ / clearings;
  for (const auto& [time, file] : newest_first) {
    const std::uint64_t size = file_size(file, gone);
    bytes += gone ? 0 : std::max(size, most_bytes_ / most_entries);
    if (bytes > most_bytes_) {
      remove(file, gone);
    }
  }
}

}  // namespace hdsim
