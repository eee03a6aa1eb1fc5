#pragma once

#include "core/observer.hpp"
#include "study/results/results.hpp"
#include "study/run/workbench.hpp"
#include "study/store/store.hpp"

namespace hdsim::study {

/// What computing a study's records takes.
struct Workshop {
  Store& store;
  Inputs& inputs;
  Workbench& workbench;
  std::size_t jobs;
  Observer& observer;
};

/// Tries the designs that meet the goal again, cheapest first, on seeds, faults and test rows that
/// did not choose them, until the cheapest that is left has passed. Each outcome is stored.
void confirm_winner(Results& results, const StoredStudy& stored, const Workshop& workshop);

}  // namespace hdsim::study
