#pragma once

#include <string>
#include <vector>

#include "core/input_error.hpp"
#include "study/config/study.hpp"

namespace hdsim::tests {

inline const std::string configs_folder = HDSIM_SOURCE_DIR "/configs";

inline study::Study parse(const std::string& text, const std::vector<std::string>& overrides = {},
                          const std::filesystem::path& file = "study.yaml") {
  return study::parse_study(text, file, {overrides, configs_folder});
}

/// A study of ISOLET, whose `rest` starts on line 2.
inline study::Study isolet(const std::string& rest,
                           const std::vector<std::string>& overrides = {}) {
  return parse("dataset: {name: isolet}\n" + rest, overrides);
}

/// The message of the InputError that `action` throws.
template <typename Action>
std::string refusal_of(const Action& action) {
  try {
    static_cast<void>(action());
  } catch (const InputError& error) {
    return error.what();
  }
  return "(accepted)";
}

/// Each point's swept values, joined by commas.
inline std::vector<std::string> swept_rows(const study::Study& study) {
  std::vector<std::string> rows(study.size());
  for (std::size_t index = 0; index < study.size(); ++index) {
    for (const std::string& value : study.swept_values(index)) {
      rows[index] += value + ",";
    }
    rows[index].resize(rows[index].size() - (rows[index].empty() ? 0 : 1));
  }
  return rows;
}

inline std::vector<std::string> result_fingerprints(const study::Study& study) {
  std::vector<std::string> fingerprints(study.size());
  for (std::size_t index = 0; index < study.size(); ++index) {
    fingerprints[index] = fingerprint(study.point(index), study::Stage::Result);
  }
  return fingerprints;
}

}  // namespace hdsim::tests
