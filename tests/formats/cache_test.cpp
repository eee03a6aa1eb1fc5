#include "formats/cache.hpp"

#include <doctest/doctest.h>

#include "os/files.hpp"
#include "tests/support/scratch_folder.hpp"

namespace hdsim::tests {
namespace {

TEST_CASE("a cache gives back what it kept, unless any byte of that has changed") {
  const ScratchFolder folder;
  const Cache cache(folder.path());
  CHECK(!cache.find("key"));
  const std::string value("a\0b", 3);
  cache.keep("key", value);
  CHECK(Cache(folder.path()).find("key") == value);
  CHECK(!cache.find("other"));

  const std::filesystem::path file = *std::filesystem::directory_iterator(folder.path());
  const std::string whole = read_text(file);
  for (std::size_t at = 0; at < whole.size(); ++at) {
    std::string damaged = whole;
    damaged[at] ^= 1;
    write_file(file, damaged);
    CHECK(!cache.find("key"));
    write_file(file, whole.substr(0, at));
    CHECK(!cache.find("key"));
  }
}

TEST_CASE("a cache stays within its room, and gives up what was used longest ago") {
  const ScratchFolder folder;
  const std::filesystem::path foreign = folder.write("notes.txt", "");
  const Cache cache(folder.path(), 20'000);
  const std::string value(1000, 'x');
  for (int entry = 0; entry < 60; ++entry) {
    cache.keep(std::to_string(entry), value);
    std::uintmax_t bytes = 0;
    for (const std::filesystem::path& file : std::filesystem::directory_iterator(folder.path())) {
      bytes += file_size(file);
      last_write_time(file, last_write_time(file) - std::chrono::hours(1));
    }
    CHECK(bytes <= 20'000);
    CHECK(cache.find("0"));
  }
  CHECK(!cache.find("1"));
  CHECK(cache.find("59"));
  CHECK(exists(foreign));
}

TEST_CASE("a cache that is off, or cannot be written, keeps nothing and fails nothing") {
  const ScratchFolder folder;
  for (const Cache& cache : {Cache(), Cache(folder.write("file", "") / "below")}) {
    cache.keep("key", "value");
    CHECK(!cache.find("key"));
  }
}

}  // namespace
}  // namespace hdsim::tests
