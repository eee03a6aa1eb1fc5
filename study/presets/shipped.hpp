#pragma once

#include <map>
#include <string>
#include <string_view>

namespace hdsim::study {

/// The YAML of each preset, by its name.
using ShippedPresets = std::map<std::string, std::string_view>;

/// Those of a folder of `configs`, as they were when hdsim was built.
[[nodiscard]] ShippedPresets shipped_presets(std::string_view folder);

}  // namespace hdsim::study
