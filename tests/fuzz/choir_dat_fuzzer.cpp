#include "tests/fuzz/array_input.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  hdsim::tests::load_as_array("samples.choir_dat", hdsim::tests::as_text(data, size));
  return 0;
}
