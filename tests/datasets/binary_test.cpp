#include <cstdint>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include "datasets/binary/choir_dat.hpp"
#include "datasets/binary/idx.hpp"
#include "formats/binary/npy.hpp"
#include "formats/binary/npz.hpp"
#include "tests/datasets/fixtures.hpp"
#include "tests/support/scratch_folder.hpp"

namespace hdsim::tests {
namespace {

using namespace std::string_literals;
using Numbers = std::vector<double>;

Numbers elements_of(const Array& array) {
  Matrix<double> all(array.rows(), array.columns());
  for (std::size_t row = 0; row < array.rows(); ++row) {
    array.read_row(row, all.row(row));
  }
  return {all.values().begin(), all.values().end()};
}

Array spelt_npy(const std::string& type, const std::string& order, const std::string& shape,
                const std::string& elements) {
  const std::string header =
      "{'descr': " + type + ", 'fortran_order': " + order + ", 'shape': " + shape + ", }\n";
  return parse_npy(
      {"a.npy", "\x93NUMPY\1\0"s + static_cast<char>(header.size()) + '\0' + header + elements});
}

std::string npy_of(const Numbers& values, const std::vector<std::size_t>& shape) {
  return to_npy(std::span(values), shape);
}

TEST_CASE("npy elements of every type and byte order become numbers") {
  const auto pair_of = [](const std::string& type, const std::string& bytes) {
    return elements_of(spelt_npy(type, "False", "(2,)", bytes));
  };
  CHECK(pair_of("'|i1'", "\xFF\x02") == Numbers{-1, 2});
  CHECK(pair_of("'|u1'", "\xFF\x02") == Numbers{255, 2});
  CHECK(pair_of("'|b1'", "\1\0"s) == Numbers{1, 0});
  CHECK(pair_of("'<i2'", "\xFE\xFF\0\1"s) == Numbers{-2, 256});
  CHECK(pair_of("'>u4'", "\xFF\0\0\0\0\0\0\7"s) == Numbers{4278190080.0, 7});
  CHECK(pair_of("'>i8'", std::string(8, '\xFF') + "\0\0\0\1\0\0\0\0"s) == Numbers{-1, 0x1p32});
  CHECK(pair_of("'<f2'", "\0\xC1\1\0"s) == Numbers{-2.5, 0x1p-24});
  CHECK(pair_of("'>f4'", "\x3F\xC0\0\0\xC1\x20\0\0"s) == Numbers{1.5, -10});
}

TEST_CASE("Fortran order is read as C order") {
  CHECK(elements_of(spelt_npy("'|u1'", "True", "(2, 3)", "\1\4\2\5\3\6")) ==
        Numbers{1, 2, 3, 4, 5, 6});
  CHECK(elements_of(spelt_npy("'|u1'", "True", "(2, 2, 3)", "\1\7\4\12\2\10\5\13\3\11\6\14")) ==
        Numbers{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12});
}

TEST_CASE("a damaged or foreign npy file is refused") {
  const auto refused = [](const std::string& type, const std::string& shape,
                          const std::string& bytes, const std::string& part) {
    check_refused([&] { elements_of(spelt_npy(type, "False", shape, bytes)); }, {"a.npy", part});
  };
  refused("'<f4'", "(2, 3)", "1234", "shape [2, 3]");
  refused("'<f4'", "(4294967296, 4294967296)", "", "limit");
  refused("'<f4'", "(0, 3)", "", "empty");
  refused("'<f4'", "(-1,)", "", "damaged");
  refused("'<f4'", "(1,)", "\0\0\xC0\x7F"s, "element [0, 0] is NaN");
  refused("'<i3'", "(1,)", "123", "3 bytes");
  refused("'|O'", "(1,)", "", "Python objects");
  refused("'<c8'", "(1,)", "12345678", "neither real numbers");
  refused("[('a', '<f4')]", "(1,)", "1234", "structured");
}

TEST_CASE("IDX images are flattened, and take their labels from another file") {
  const ScratchFolder folder;
  datasets::DatasetConfig config;
  const std::string images = "\0\0\x08\3\0\0\0\2\0\0\0\1\0\0\0\2"s + "\0\xFF\xFF\x01"s;
  config.files.train = config.files.test = folder.write("images.gz", compressed(images, "gzip"));
  check_refused([&] { (void)load(config, 1); }, {"[2, 1, 2]", "dataset.train_labels"});

  config.files.train_labels = config.files.test_labels =
      folder.write("labels", "\0\0\x08\1\0\0\0\2\7\3"s);
  const datasets::Dataset data = load(config, 1);
  CHECK(data.train.features == Matrix<Feature>(2, 2, {-128, 127, 127, -128}));
  CHECK(data.train.labels == std::vector<Label>{1, 0});

  config.files.train_labels = folder.write("few", "\0\0\x08\1\0\0\0\1\7"s);
  check_refused([&] { (void)load(config, 1); }, {"few", "1 labels for the 2 samples"});
  check_refused(
      [&] {
        (void)datasets::parse_idx({"cut", images.substr(0, 19)});
      },
      {"cut", "damaged"});
}

TEST_CASE("labels in a file of their own may be text, a table or one-hot") {
  const ScratchFolder folder;
  for (const std::string& labels :
       {"2\n1\n2\n"s, "lying down\nLaughing\nlying down\n"s, "kind\nb\na\nb\n"s,
        "id,kind\n7,b\n8,a\n9,b\n"s, npy_of({0, 1, 1, 0, 0, 1}, {3, 2}), npy_of({5, 4, 5}, {1, 3}),
        to_npy({"\u732B", "dog", "\u732B"}, {3})}) {
    CAPTURE(labels);
    datasets::DatasetConfig config;
    config.files.train_labels = config.files.test_labels = folder.write("labels", labels);
    CHECK(load_bytes("1\n5\n3\n", "1\n5\n3\n", config).train.labels == std::vector<Label>{1, 0, 1});
  }
}

TEST_CASE("an npz file may hold a whole data set under the usual names") {
  const std::string x = npy_of({0, 255, 51}, {3, 1});
  const std::string y = npy_of({1, 0, 1}, {3});
  const datasets::Dataset keras = load_bytes(to_npz({{"x_test", npy_of({102}, {1, 1})},
                                                     {"y_test", npy_of({1}, {1})},
                                                     {"x_train", x},
                                                     {"y_train", y}}),
                                             "");
  CHECK(keras.train.features == Matrix<Feature>(3, 1, {-128, 127, -77}));
  CHECK(keras.test.features == Matrix<Feature>(1, 1, {-26}));
  CHECK(load_bytes(to_npz({{"X", x}, {"y", y}}), "").train.labels.size() == 2);
  check_refused([&] { load_bytes(to_npz({{"p", x}, {"q", y}}), ""); }, {"p, q", "train.csv/p.npy"});
}

TEST_CASE("choir_dat records are floats and then an integer label") {
  const std::string header = "\1\0\0\0\3\0\0\0"s;
  const std::string records = "\0\0\xC0\x3F\2\0\0\0"s + "\0\0\x20\xC1\0\0\0\0"s;
  const auto read = [](const std::string& bytes) {
    return elements_of(datasets::parse_choir_dat({"a.choir_dat", bytes}));
  };
  CHECK(read(header + records) == Numbers{1.5, 2, -10, 0});
  check_refused([&] { read(header + records + "\1"); }, {"sample 3", "cut short"});
  check_refused([&] { read(header + "\0\0\0\0\xFF\xFF\xFF\xFF"s); }, {"sample 1", "label -1"});
  check_refused([&] { read("\xFF\xFF\xFF\x7F\2\0\0\0"s + records); }, {"limits"});
}

}  // namespace
}  // namespace hdsim::tests
