#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace hdsim::cluster {

/// What the user asks of sbatch, sorted by what it means for the two jobs.
struct SbatchOptions {
  /// Drops `--quiet`, which would hide the number of the job.
  explicit SbatchOptions(const std::vector<std::string>& words);

  std::vector<std::string> common;  ///< For both jobs, as they were typed.
  std::string array;                ///< The indices of `--array`, which is for the shards alone.
  std::string clusters;
  std::size_t cpus = 1;
  bool sets_memory = false;
};

}  // namespace hdsim::cluster
