#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "study/store/database.hpp"

namespace hdsim::study {

/// Checks every row of a store, and the structure around them. Returns what is damaged, in words.
[[nodiscard]] std::vector<std::string> find_damage(const Database& store, int format);

/// Replaces a store by one of today's format that has its sound rows, apart from those that need a
/// lost one. Returns the name under which the old file is kept.
std::filesystem::path rewrite_store(const Database& store, int format);

}  // namespace hdsim::study
