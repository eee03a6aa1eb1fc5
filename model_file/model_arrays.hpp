#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "formats/binary/array.hpp"

namespace hdsim::model_file {

/// The arrays of a model file. Every member throws InputError that names the file.
class ModelArrays {
 public:
  explicit ModelArrays(const std::filesystem::path& file);

  [[nodiscard]] bool has(const std::string& name) const;
  [[nodiscard]] Array read(const std::string& name) const;
  /// Nothing if the file has no such array.
  [[nodiscard]] std::optional<double> scalar(const std::string& name) const;
  /// Whether hdsim wrote the file, so that all of its arrays have a known meaning.
  [[nodiscard]] bool is_export() const { return has("format_version"); }

  [[noreturn]] void refuse(const std::string& cause) const;

 private:
  std::filesystem::path file_;
  std::vector<std::string> names_;
};

}  // namespace hdsim::model_file
