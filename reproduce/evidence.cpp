#include "reproduce/evidence.hpp"

#include <algorithm>
#include <iterator>
#include <set>
#include <stdexcept>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "report/report.hpp"
#include "study/run/runner.hpp"

namespace hdsim::reproduce {
namespace {

study::LoadOptions options_for(const Experiment& experiment, const Conditions& conditions) {
  study::LoadOptions options = conditions.options;
  std::vector<std::string>& overrides = options.overrides;
  overrides.insert(overrides.begin(), "goal.fresh_seeds=0");  // No claim is about a winner.
  if (conditions.quick) {
    overrides.insert(overrides.begin(), experiment.quick_overrides.begin(),
                     experiment.quick_overrides.end());
  }
  return options;
}

/// Records the points whose data is absent, and returns the data sets of the others.
std::set<std::string> set_aside_absent(const std::string& experiment, const study::Study& study,
                                       Evidence& evidence) {
  const datasets::Catalogue& catalogue = study.catalogue();
  std::set<std::string> present;
  for (std::size_t position = 0; position < study.size(); ++position) {
    const std::string name = study.point(position).dataset.name;
    if (name.empty() || locate(find_set(catalogue, name), catalogue.data_folder)) {
      present.insert(name);
      continue;
    }
    Observation& point = evidence.not_run.emplace_back();
    point.settings = settings_of(experiment, study, position);
    point.lacks_data = true;
    evidence.absent_data[name] =
        datasets::MissingDataError(find_set(catalogue, name), catalogue.data_folder).what();
  }
  return present;
}

/// A key is often idle in one study, as the Hamming lanes are at 32 bits, and meant for another.
void pass_on_common_warnings(const std::vector<FinishedExperiment>& experiments,
                             Observer& observer) {
  std::map<std::string, std::size_t> counts;
  for (const FinishedExperiment& experiment : experiments) {
    for (const std::string& warning : experiment.results.study.warnings()) {
      if (++counts[warning] == experiments.size()) {
        observer.note("warning: " + warning);
      }
    }
  }
}

}  // namespace

Observations Evidence::observations(Boundary boundary) const {
  Observations all = not_run;
  for (const FinishedExperiment& experiment : experiments) {
    std::ranges::move(observe(experiment.name, experiment.results, boundary),
                      std::back_inserter(all));
  }
  return all;
}

Evidence gather_evidence(const Paper& paper, const Conditions& conditions,
                         const std::filesystem::path& folder, Observer& observer) {
  Evidence evidence;
  for (const Experiment& experiment : paper.experiments) {
    study::LoadOptions options = options_for(experiment, conditions);
    study::Study study = study::load_study(experiment.study, options);
    const std::size_t set_aside = evidence.not_run.size();
    const std::set<std::string> present = set_aside_absent(experiment.name, study, evidence);
    if (present.empty()) {
      continue;
    }
    if (evidence.not_run.size() > set_aside) {
      options.overrides.push_back(fmt::format("sweep.dataset.name=[{}]", fmt::join(present, ", ")));
      study = study::load_study(experiment.study, options);
    }
    evidence.experiments.push_back({experiment.name, options, {study, {}, {}}});
  }
  pass_on_common_warnings(evidence.experiments, observer);

  for (FinishedExperiment& experiment : evidence.experiments) {
    const study::Study study = experiment.results.study;
    observer.note(fmt::format("Running {}/{}", paper.name, experiment.name));
    study::RunOutcome outcome = run_study(
        study, {report::with_report(folder / experiment.name), conditions.jobs, {}}, observer);
    if (!outcome.failures.empty()) {
      const auto& [position, cause] = *outcome.failures.begin();
      throw std::runtime_error(fmt::format("{} failed: {}; the same command tries it again",
                                           describe_point(study, position), cause));
    }
    experiment.results = std::move(outcome.results);
  }
  return evidence;
}

}  // namespace hdsim::reproduce
