#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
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
  /// All the numbers of an array, whatever its shape; none if the file has no such array.
  [[nodiscard]] std::vector<double> numbers(const std::string& name) const;
  /// The choice that an array names, if it is there and names one.
  template <typename Enum>
  [[nodiscard]] std::optional<Enum> choice(const std::string& name) const {
    for (const auto& [value, spelling] : names(Enum{})) {
      if (says(name, spelling)) {
        return value;
      }
    }
    return std::nullopt;
  }
  /// Whether hdsim wrote the file, so that all of its arrays have a known meaning.
  [[nodiscard]] bool is_export() const { return has("format_version"); }

  [[noreturn]] void refuse(const std::string& cause) const;

 private:
  [[nodiscard]] bool says(const std::string& name, std::string_view word) const;

  std::filesystem::path file_;
  std::vector<std::string> names_;
};

}  // namespace hdsim::model_file
