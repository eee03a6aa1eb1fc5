#pragma once

#include <filesystem>
#include <string>

#include "keys/layer.hpp"
#include "keys/sweep.hpp"
#include "study/config/record.hpp"
#include "study/presets/presets.hpp"

namespace hdsim::study {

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
  /// Whether `memory.faults` has listed `map`, even if an override has since taken that back.
  bool lists_map = false;

  /// Whether the study itself sets or sweeps a key.
  [[nodiscard]] bool gives(std::string_view key) const;
};

[[nodiscard]] Description read_description(const Node& root, const std::filesystem::path& file,
                                           const std::filesystem::path& configs);

/// Applies `KEY=VALUE`. A path in it is relative to the working folder, as in any argument.
void apply_override(Description& study, const std::string& assignment);

}  // namespace hdsim::study
