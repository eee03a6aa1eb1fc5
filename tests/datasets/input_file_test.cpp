#include "formats/input_file.hpp"

#include <string>

#include <doctest/doctest.h>

#include "core/input_error.hpp"
#include "core/random.hpp"
#include "formats/limits.hpp"
#include "tests/datasets/fixtures.hpp"
#include "tests/support/scratch_folder.hpp"

namespace hdsim::tests {
namespace {

std::string repeated(std::string_view piece, std::size_t count) {
  std::string text;
  while (count-- > 0) {
    text += piece;
  }
  return text;
}

TEST_CASE("a file reads the same however it is packed") {
  const ScratchFolder folder;
  const std::string text = repeated("1,2,a\n3,4,b\n", 20000);
  for (const char* filter : {"gzip", "compress", "bzip2", "xz", "zstd"}) {
    CAPTURE(filter);
    CHECK(read_file(folder.write("packed", compressed(text, filter))).bytes == text);
  }
  CHECK(read_file(folder.write("mac.zip", zipped({{"__MACOSX/._a.csv", "x"}, {"a.csv", text}})))
            .bytes == text);
  const Members members{{"README", "x"}, {"set/a.csv.gz", compressed(text, "gzip")}};
  CHECK(read_file(folder.write("two.zip", zipped(members)) / "set/a.csv.gz").bytes == text);
  CHECK(read_file(folder.write("two.tgz", tarred_and_gzipped(members)) / "set/a.csv.gz").bytes ==
        text);
}

TEST_CASE("a file that cannot be read says why") {
  const ScratchFolder folder;
  const auto refused = [](const std::filesystem::path& path, const std::string& part) {
    check_refused([&] { (void)read_file(path); }, {part});
  };
  const auto two = folder.write("two.zip", zipped({{"a.csv", "1"}, {"b.csv", "2"}}));
  const std::string gzip = compressed(repeated("1,2,a\n", 1000), "gzip");
  refused(folder.path() / "absent.csv", "absent.csv: there is no such file");
  refused(folder.path(), "a folder");
  refused(two, "as in two.zip/a.csv");
  refused(two / "c.csv", "no c.csv, only a.csv, b.csv");
  refused(folder.write("cut.gz", gzip.substr(0, gzip.size() / 2)), "cut.gz: cannot read");
  refused(folder.write("a.xlsx", zipped({{"xl/workbook.xml", ""}, {"xl/styles.xml", ""}})),
          "as CSV");
  refused(folder.write("a.mat", "MATLAB 5.0 MAT-file, Platform: GLNXA64"), "MATLAB file");
  refused(folder.write("a.xls", "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"), "as CSV");
}

TEST_CASE("no flipped bit of a packed file changes what is read") {
  const ScratchFolder folder;
  RandomStream random(1, "flips");
  std::string half;
  while (half.size() < 3000) {
    half += std::to_string(random.next() % 1000) + ",a\n";
  }
  const std::string gzip = compressed(half, "gzip");
  const Members files{{"one.gz", compressed(half + half, "gzip")},
                      {"two.gz", gzip + gzip},
                      {"tar.gz", tarred_and_gzipped({{"a.csv", half + half}})},
                      {"two.bz2", repeated(compressed(half, "bzip2"), 2)}};
  for (const auto& file : files) {
    INFO(file.first);
    const std::string& packed = file.second;
    REQUIRE(read_file(folder.write(file.first, packed)).bytes == half + half);
    for (std::size_t flip = 0; flip < 400; ++flip) {
      // The first flips are in the signature of a second member. Without its own, a file is not
      // packed.
      const std::size_t bit =
          flip < 80 ? 4 * packed.size() + flip : 80 + random.next() % (8 * packed.size() - 80);
      std::string damaged = packed;
      damaged[bit / 8] = static_cast<char>(damaged[bit / 8] ^ (1 << bit % 8));
      try {
        CHECK(read_file(folder.write(file.first, damaged)).bytes == half + half);
      } catch (const InputError& error) {
        CHECK(std::string(error.what()).find(file.first) != std::string::npos);
      }
    }
  }
  CHECK(read_file(folder.write("padded.gz", gzip + std::string(512, '\0'))).bytes == half);
  CHECK(read_file(folder.write("twice.gz", compressed(gzip, "gzip"))).bytes == half);
}

TEST_CASE("a file past a limit is refused" * doctest::test_suite("slow")) {
  const ScratchFolder folder;
  const auto huge = folder.write("huge.csv", "1,2,a\n" + std::string(1024, '\n'));
  std::filesystem::resize_file(huge, max_file_bytes + 1);
  check_refused([&] { (void)read_file(huge); }, {"limit of 2048 MiB"});

  const std::string mebibyte = compressed(std::string(1 << 20, '1'), "gzip");
  const auto bomb = folder.write("bomb.gz", repeated(mebibyte, (max_stream_bytes >> 20) + 1));
  check_refused([&] { (void)read_file(bomb); }, {"limit of 512 MiB", "unpack it"});

  const auto refused = [](const std::string& text, const std::string& part) {
    check_refused([&] { load_bytes(text, ""); }, {"train.csv", part});
  };
  refused(std::string(max_samples + 1, '\n'), "limit of 10000000 lines");
  refused(std::string(max_row_bytes + 1, '1'), "limit of 8 MiB");
  refused(repeated("1,", max_features + 1) + "a\n", "limit is 200000");
  std::string classes;
  for (std::size_t label = 0; label <= max_classes; ++label) {
    classes += "1," + std::to_string(label) + "\n";
  }
  refused(classes, "limit of 10000 classes");
}

}  // namespace
}  // namespace hdsim::tests
