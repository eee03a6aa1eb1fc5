#include "study/run/campaign.hpp"

#include <algorithm>

#include "study/run/platform_run.hpp"
#include "study/system/parallel_for.hpp"

namespace hdsim::study {
namespace {

/// Trials are recorded in order, so their predictions are held until a round of them is done.
constexpr std::size_t held_trials_a_thread = 32;

std::vector<faultsim::ProtectionConfig> protections_of(std::span<const Point> points) {
  std::vector<faultsim::ProtectionConfig> protections;
  for (const Point& point : points) {
    protections.push_back(point.memory.protection);
  }
  return protections;
}

void add_trial(TrialsRecord& record, const faultsim::TrialOutcome& outcome,
               std::span<const Label> predictions) {
  record.outcomes.push_back(outcome);
  constexpr std::uint64_t fnv_prime = 0x100000001b3;
  for (const Label prediction : predictions) {
    record.predictions_hash = (record.predictions_hash ^ (prediction + 1)) * fnv_prime;
  }
}

}  // namespace

bool shares_draws(const Point& point) {
  return point.engine == Engine::Fast && point.trials.count &&
         point.memory.supply.mode != Supply::Mode::LowestSafe;
}

Campaign::Campaign(const Subject& subject, std::span<const Point> points, std::size_t threads)
    : subject_(subject),
      point_(points.front()),
      protections_(protections_of(points)),
      threads_(threads),
      records_(points.size()) {
  add_runner();
  for (std::size_t index = 0; index < records_.size(); ++index) {
    records_[index].sampling = runners_.front().sampling(index);
  }
}

void Campaign::extend(std::size_t trials) {
  const auto& outcomes = records_.front().outcomes;
  while (outcomes.size() < trials) {
    const std::uint64_t first = point_.trials.first + outcomes.size();
    const std::size_t left = trials - outcomes.size();
    if (point_.engine == Engine::Tlm) {
      run_on_platform(first, left);
    } else {
      run_directly(first, std::min(left, held_trials_a_thread * threads_));
    }
  }
}

void Campaign::complete() {
  if (point_.trials.count) {
    extend(*point_.trials.count);
    return;
  }
  const TrialsRecord& record = records_.front();
  const faultsim::StoppingRule rule = point_.stopping_rule();
  for (std::size_t wanted = rule.min_trials; wanted > record.outcomes.size();
       wanted = trials_wanted(record.outcomes, record.sampling, rule)) {
    extend(wanted);
  }
}

void Campaign::add_runner() {
  runners_.emplace_back(subject_.baseline, point_.fault_config(), protections_, point_.seed);
}

void Campaign::run_directly(std::uint64_t first, std::size_t count) {
  const std::size_t threads = std::min(threads_, count);
  while (runners_.size() < threads) {
    add_runner();
  }
  std::vector<std::vector<faultsim::TrialResult>> trials(count);
  parallel_for(threads, threads, [&](std::size_t thread) {
    for (std::size_t trial = thread; trial < count; trial += threads) {
      trials[trial] = runners_[thread].run(first + trial);
    }
  });
  for (const std::vector<faultsim::TrialResult>& results : trials) {
    for (std::size_t index = 0; index < records_.size(); ++index) {
      add_trial(records_[index], results[index].outcome, results[index].predictions);
    }
  }
}

void Campaign::run_on_platform(std::uint64_t first, std::size_t count) {
  platforms::InferenceJob job = inference_job(subject_.model);
  job.faults = point_.fault_config();
  job.first_trial = first;
  job.trials = count;
  const platforms::Simulation simulation =
      simulate_inference(subject_.model.design(point_), job, run_options(Engine::Tlm));

  const faultsim::Baseline& baseline = subject_.baseline;
  for (const platforms::Trial& trial : simulation.trials) {
    faultsim::TrialOutcome outcome;
    outcome.flips = trial.flips;
    for (std::size_t query = 0; query < baseline.labels.size(); ++query) {
      outcome.record(baseline.labels[query], baseline.predictions[query],
                     trial.predictions.at(query));
    }
    add_trial(records_.front(), outcome, trial.predictions);
  }
}

}  // namespace hdsim::study
