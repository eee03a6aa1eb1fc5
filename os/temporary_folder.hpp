#pragma once

#include <filesystem>

namespace hdsim {

/// A new folder, removed with its contents at the end of its scope.
class TemporaryFolder {
 public:
  /// Its path is `prefix` and a few random letters.
  explicit TemporaryFolder(
      const std::filesystem::path& prefix = std::filesystem::temp_directory_path() / "hdsim-");
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace hdsim
