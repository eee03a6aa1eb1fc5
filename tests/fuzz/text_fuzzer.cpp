#include "datasets/dataset.hpp"
#include "formats/numeric_table.hpp"
#include "tests/fuzz/fuzz_input.hpp"

/// The input is a training file and, after a form feed, a second file that serves as the test file
/// and then as the labels.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace hdsim;
  static const tests::FuzzFolder folder;
  const std::string_view input = tests::as_text(data, size);
  const std::size_t split = input.find('\f');
  datasets::DatasetConfig config;
  config.files.train = folder.write("first.csv", input.substr(0, split));
  if (input.starts_with('x')) {
    config.files.label = "kind";
    config.files.ignore = {"1"};
  }
  const auto load = [&] { return datasets::load(config, 1); };
  if (split == std::string_view::npos) {
    tests::parse_or_refuse(load);
    tests::parse_or_refuse([&] {
      return read_numeric_table(read_file(config.files.train),
                                {{{"x"}, true, {{"mV", 1e3}, {"%", 100}}}, {{"z"}, false}});
    });
  } else {
    config.files.test = folder.write("second.csv", input.substr(split + 1));
    tests::parse_or_refuse(load);
    std::swap(config.files.test, config.files.train_labels);
    tests::parse_or_refuse(load);
  }
  return 0;
}
