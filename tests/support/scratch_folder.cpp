#include "tests/support/scratch_folder.hpp"

#include <fstream>
#include <iterator>
#include <stdexcept>

namespace hdsim::tests {

std::filesystem::path ScratchFolder::write(const std::filesystem::path& name,
                                           std::string_view bytes) const {
  std::filesystem::path file = path() / name;
  std::filesystem::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << bytes;
  return file;
}

std::string ScratchFolder::read(const std::filesystem::path& name) const {
  std::ifstream file(path() / name, std::ios::binary);
  if (!file) {
    throw std::runtime_error("cannot open " + (path() / name).string());
  }
  return {std::istreambuf_iterator<char>(file), {}};
}

}  // namespace hdsim::tests
