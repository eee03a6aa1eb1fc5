#pragma once

#include <map>
#include <string>

#include "study/results/results.hpp"
#include "study/store/store.hpp"

namespace hdsim::study {

/// What a store has of a study.
[[nodiscard]] Results load_results(const Study& study, const Store& store,
                                   const StoredStudy& stored);

/// The same from the store alone, which needs none of the study's files.
[[nodiscard]] Results load_results(const Store& store, const StoredStudy& stored);

/// Judges a design, on the confirmations among `keys` too. These are by position in the sweep.
void judge_design(Results& results, const Candidate& design, const Store& store,
                  const std::map<std::size_t, std::string>& keys);

}  // namespace hdsim::study
