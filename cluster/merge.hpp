#pragma once

#include <filesystem>
#include <vector>

#include "study/run/folder.hpp"

namespace hdsim::cluster {

/// Joins the latest study of each of the shards' `folders` into `folder`, and writes its files as a
/// single run would have. Throws InputError for a shard of another study, and std::runtime_error,
/// naming them, if shards are missing or unfinished; either way it writes nothing.
[[nodiscard]] study::Results merge_shards(const std::vector<std::filesystem::path>& folders,
                                          const study::ResultsFolder& folder, Observer& observer);

}  // namespace hdsim::cluster
