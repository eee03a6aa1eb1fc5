#pragma once

#include <filesystem>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "core/samples.hpp"

namespace hdsim {

/// The digest in lower-case hexadecimal.
[[nodiscard]] std::string sha256(std::string_view bytes);
/// The digest of the parts, one after the other.
[[nodiscard]] std::string sha256(std::initializer_list<std::string_view> parts);
/// The digest of the shape, the labels and the features.
[[nodiscard]] std::string sha256(const Samples& samples);
/// Names a file's content. None unless it is a plain file that can be read.
[[nodiscard]] std::optional<std::string> digest_of_file(const std::filesystem::path& file);
[[nodiscard]] std::string md5(std::string_view bytes);

}  // namespace hdsim
