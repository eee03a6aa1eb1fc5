#include "formats/input_file.hpp"

#include <string>

#include <doctest/doctest.h>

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
  refused(folder.write("a.xls", "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"), "as CSV");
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
