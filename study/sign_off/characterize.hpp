#pragma once

#include <filesystem>
#include <vector>

#include "core/observer.hpp"

namespace hdsim::study {

struct CharacterizeRequest {
  /// One library at one or more voltages. The first is the nominal one.
  std::vector<std::filesystem::path> corners;
  std::vector<std::filesystem::path> memories;
  std::filesystem::path technology_file;
};

/// Throws InputError for a library that cannot be used, and std::runtime_error if a tool fails.
void characterize(const CharacterizeRequest& request, Observer& observer);

}  // namespace hdsim::study
