#include "tests/support/data_folder.hpp"

#include <cstdlib>

namespace hdsim::tests {

bool has_data_folder() { return std::filesystem::is_directory(data_folder()); }

std::filesystem::path data_folder() {
  const char* folder = std::getenv("HDSIM_DATA");
  return folder == nullptr ? "" : folder;
}

}  // namespace hdsim::tests
