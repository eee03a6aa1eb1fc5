#pragma once

#include <cstddef>
#include <map>
#include <string>

#include "formats/cache.hpp"
#include "study/run/folder.hpp"

namespace hdsim::study {

struct RunRequest {
  ResultsFolder folder;
  std::size_t jobs = 0;  ///< 0 for one a core.
  Shard shard;
  bool trace = false;  ///< Traces the first feasible point to `trace-<phase>.vcd` and `.json`.
  Cache cache{};
};

struct RunOutcome {
  Results results;
  std::size_t reused = 0;                       ///< Points that the store already had.
  std::map<std::size_t, std::string> failures;  ///< The causes, by position in the sweep.
};

/// Evaluates the points that the folder's store lacks, committing each, confirms the best design
/// and writes the folder's files. Bad input throws InputError before anything is written.
[[nodiscard]] RunOutcome run_study(const Study& study, const RunRequest& request,
                                   Observer& observer);

/// Confirms the best design of a study whose points were evaluated elsewhere. Throws InputError if
/// its data is not here as it was.
void confirm_stored(Results& results, Store& store, const StoredStudy& stored, std::size_t jobs,
                    Observer& observer);

struct ResolvedStudy {
  std::string text;
  std::string identity;  ///< As a store will know it.
  double memory_bytes = 0;
};

/// Checks a study and its data as a run of so many jobs would, on a machine with memory enough.
[[nodiscard]] ResolvedStudy resolve_study(const Study& study, std::size_t jobs, Observer& observer);

}  // namespace hdsim::study
