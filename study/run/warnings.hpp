#pragma once

#include "study/observer.hpp"
#include "study/results/results.hpp"
#include "study/run/plan.hpp"

namespace hdsim::study {

/// Warns of what shows only once the data is read. `Study::warnings` has what the YAML shows.
void warn_of_changed_data(const Study& study, const Plan& plan, Observer& observer);

/// Warns of what shows only once the points have run.
void warn_of_results(const Results& results, Observer& observer);

}  // namespace hdsim::study
