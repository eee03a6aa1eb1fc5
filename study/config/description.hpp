#pragma once

#include <filesystem>
#include <string>

#include "study/config/layer.hpp"
#include "study/config/presets.hpp"
#include "study/config/sweep.hpp"

namespace hdsim::study {

/// The version of the layout of a resolved study.
constexpr int study_format = 1;

/// A study as it is written, before its points are worked out.
struct Description {
  std::filesystem::path file;
  std::filesystem::path configs;
  std::string name;
  std::string summary;  ///< The key `description`.
  Layer settings;
  Sweep sweep;
  Presets presets;
  Record record;
};

[[nodiscard]] Description read_description(const Node& root, const std::filesystem::path& file,
                                           const std::filesystem::path& configs);

/// Applies `KEY=VALUE`. A path in it is relative to the working folder, as in any argument.
void apply_override(Description& study, const std::string& assignment);

[[nodiscard]] Node to_node(const Record& record);

}  // namespace hdsim::study
