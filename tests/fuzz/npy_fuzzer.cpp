#include "formats/binary/npy.hpp"
#include "tests/fuzz/array_input.hpp"

/// The input is an .npy file, or a zip archive such as an .npz file.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view input = hdsim::tests::as_text(data, size);
  if (hdsim::is_npy(input) || input.starts_with("PK")) {
    hdsim::tests::load_as_array("arrays", input);
  }
  return 0;
}
