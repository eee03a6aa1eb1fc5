#include "study/run/campaign.hpp"

#include "study/design.hpp"
#include "study/run/platform_run.hpp"

namespace hdsim::study {
namespace {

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

Campaign::Campaign(const Subject& subject, std::span<const Point> points)
    : subject_(subject),
      point_(points.front()),
      runner_(subject.baseline, point_.fault_config(), protections_of(points), point_.seed),
      records_(points.size()) {
  for (std::size_t index = 0; index < records_.size(); ++index) {
    records_[index].sampling = runner_.sampling(index);
  }
}

void Campaign::extend(std::size_t trials) {
  const std::size_t done = records_.front().outcomes.size();
  if (point_.engine == Engine::Tlm && trials > done) {
    run_on_platform(point_.trials.first + done, trials - done);
    return;
  }
  for (std::size_t trial = done; trial < trials; ++trial) {
    const std::vector<faultsim::TrialResult> results = runner_.run(point_.trials.first + trial);
    for (std::size_t index = 0; index < records_.size(); ++index) {
      add_trial(records_[index], results[index].outcome, results[index].predictions);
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

void Campaign::run_on_platform(std::uint64_t first, std::size_t count) {
  platforms::InferenceJob job = inference_job(subject_.model);
  job.faults = point_.fault_config();
  job.first_trial = first;
  job.trials = count;
  const platforms::Simulation simulation = simulate_inference(
      Designer().design(point_, subject_.model.record), job, run_options(Engine::Tlm));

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
