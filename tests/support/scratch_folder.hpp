#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "os/temporary_folder.hpp"

namespace hdsim::tests {

/// A temporary folder for a test's files.
class ScratchFolder : public TemporaryFolder {
 public:
  /// Writes a file in the folder and returns its path.
  std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes) const;
  [[nodiscard]] std::string read(const std::filesystem::path& name) const;
};

}  // namespace hdsim::tests
