#include <cstdint>
#include <filesystem>
#include <string>

#include "os/files.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

/// Stands in for libFuzzer: gives a fuzzer each file of a folder, and fails if there is none.
int main(int /*argc*/, char** argv) {
  int status = 1;
  for (const auto& seed : std::filesystem::directory_iterator(argv[1])) {
    const std::string bytes = hdsim::read_text(seed);
    status =
        LLVMFuzzerTestOneInput(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
  }
  return status;
}
