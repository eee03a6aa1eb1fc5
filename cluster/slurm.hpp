#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "study/run/folder.hpp"

namespace hdsim::cluster {

struct Submission {
  std::filesystem::path program;  ///< hdsim, where the nodes find it.
  study::ResultsFolder folder;    ///< On a file system that the nodes share.
  std::size_t shards = 1;
  bool wait = false;  ///< Returns only when the merge has ended.
  std::vector<std::string> sbatch_options;
};

/// Sends Slurm a job array of shards and a merge that follows it. Shard I keeps its store in
/// `shards/I`, and the logs go to `slurm`. Throws std::runtime_error if sbatch or an awaited merge
/// fails.
void submit_study(const study::Study& study, const Submission& submission, Observer& observer);

}  // namespace hdsim::cluster
