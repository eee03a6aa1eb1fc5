#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "study/run/folder.hpp"

namespace hdsim::cluster {

struct MergeRequest {
  std::vector<std::filesystem::path> shards;
  std::string identity;  ///< Of the study to join; empty for the latest in each folder.
  study::ResultsFolder folder;
  std::size_t jobs = 0;  ///< To confirm the winner; 0 for one a core.
};

/// Joins the shards, and writes the folder's files as a single run would have. Throws InputError
/// for a shard of another study, and std::runtime_error, naming them, if shards are missing or
/// unfinished; either way it writes nothing.
[[nodiscard]] study::Results merge_shards(const MergeRequest& request, Observer& observer);

}  // namespace hdsim::cluster
