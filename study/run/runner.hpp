#pragma once

#include <cstddef>
#include <map>
#include <string>

#include "study/run/folder.hpp"

namespace hdsim::study {

struct RunRequest {
  ResultsFolder folder;
  std::size_t jobs = 0;  ///< 0 for one a core.
  Shard shard;
  bool trace = false;  ///< Traces the first feasible point to `trace-<phase>.vcd` and `.json`.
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
void confirm_stored(Results& results, Store& store, const StoredStudy& stored, Observer& observer);

/// Checks a study and its data as a run would, and returns it resolved, to be run elsewhere.
[[nodiscard]] std::string resolve_study(const Study& study, Observer& observer);

}  // namespace hdsim::study
