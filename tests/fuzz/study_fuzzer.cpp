#include "study/config/study.hpp"
#include "tests/fuzz/fuzz_input.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace hdsim;
  static const tests::FuzzFolder folder;
  const std::string text(tests::as_text(data, size));
  // A path, plain or escaped, could lead out of the folder.
  if (text.find_first_of("/\\") != std::string::npos) {
    return 0;
  }
  const study::LoadOptions options{{}, HDSIM_SOURCE_DIR "/configs", false};
  tests::parse_or_refuse(
      [&] { return study::load_study(folder.write("study.yaml", text), options).resolved_yaml(); });
  return 0;
}
