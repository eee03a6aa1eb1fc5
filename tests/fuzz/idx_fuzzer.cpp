#include "datasets/binary/idx.hpp"
#include "tests/fuzz/array_input.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view input = hdsim::tests::as_text(data, size);
  if (hdsim::datasets::is_idx(input)) {
    hdsim::tests::load_as_array("images-idx3-ubyte", input);
  }
  return 0;
}
