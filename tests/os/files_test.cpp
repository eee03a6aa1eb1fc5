#include "os/files.hpp"

#include <ostream>
#include <stdexcept>

#include <doctest/doctest.h>

#include "os/folder_lock.hpp"
#include "tests/support/scratch_folder.hpp"

namespace hdsim {

TEST_CASE("a write that fails part-way leaves the old file") {
  const tests::ScratchFolder folder;
  const auto file = folder.write("table.csv", "old");
  CHECK_THROWS(write_file(file, [](std::ostream& stream) {
    stream << "half";
    stream.setstate(std::ios::badbit);
  }));
  CHECK(folder.read("table.csv") == "old");
  write_file(file, "new");
  CHECK(folder.read("table.csv") == "new");
}

TEST_CASE("a folder is held by one lock at a time") {
  const tests::ScratchFolder folder;
  struct : Observer {
    void note(const std::string& /*message*/) override { throw std::runtime_error("held"); }
  } impatient;
  {
    const FolderLock first(folder.path(), true, {}, impatient);
    CHECK_THROWS_WITH(FolderLock(folder.path(), true, {}, impatient), "held");
  }
  CHECK_NOTHROW(FolderLock(folder.path(), true, {}, impatient));
}

}  // namespace hdsim
