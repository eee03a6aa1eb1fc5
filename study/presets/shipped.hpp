#pragma once

#include <filesystem>
#include <map>
#include <string_view>

namespace hdsim::study {

/// Stands for `configs` in the paths of the presets that are compiled in. It is on no disk.
inline constexpr std::string_view shipped_configs = "/(hdsim)/configs";

/// The YAML of each, by its path within `configs`.
[[nodiscard]] const std::map<std::filesystem::path, std::string_view>& shipped_presets();

}  // namespace hdsim::study
