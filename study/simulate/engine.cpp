#include "study/simulate/engine.hpp"

#include <algorithm>
#include <deque>

#include "faultsim/trial_runner.hpp"
#include "os/parallel_for.hpp"

namespace hdsim::study {
namespace {

/// Computes the trials, with one draw of faults for all its protections.
class DirectCampaign : public Campaign {
 public:
  DirectCampaign(const Subject& subject, std::span<const Point> points, std::size_t threads)
      : Campaign(subject, points), threads_(threads), sites_(subject.sites(point_)) {
    for (const Point& point : points) {
      protections_.push_back(point.memory.protection);
    }
    add_runners(1);
    for (std::size_t index = 0; index < records_.size(); ++index) {
      records_[index].sampling = runners_.front().sampling(index);
    }
  }

 private:
  void add_runners(std::size_t threads) {
    while (runners_.size() < threads) {
      runners_.emplace_back(subject_.baseline, point_.fault_config(), protections_, point_.seed,
                            sites_);
    }
  }

  void run(std::uint64_t first, std::size_t count) override {
    // Trials are recorded in order, so their predictions are held until a round of them is done.
    constexpr std::size_t held_a_thread = 32;
    std::vector<std::vector<faultsim::TrialResult>> trials(
        std::min(count, held_a_thread * threads_));
    const std::size_t threads = std::min(threads_, count);
    add_runners(threads);
    parallel_for(threads, threads, [&](std::size_t thread) {
      for (std::size_t trial = thread; trial < trials.size(); trial += threads) {
        trials[trial] = runners_[thread].run(first + trial);
      }
    });
    for (const std::vector<faultsim::TrialResult>& results : trials) {
      for (std::size_t index = 0; index < results.size(); ++index) {
        add_trial(index, results[index].outcome, results[index].predictions);
      }
    }
  }

  std::size_t threads_;
  faultsim::Sites sites_;
  std::vector<faultsim::ProtectionConfig> protections_;
  std::deque<faultsim::TrialRunner> runners_;  ///< One for each thread that has had work.
};

/// Sends each trial through the platform's sockets.
class PlatformCampaign : public Campaign {
 public:
  PlatformCampaign(const Subject& subject, std::span<const Point> points, std::size_t /*threads*/)
      : Campaign(subject, points) {
    records_ = DirectCampaign(subject, points, 1).records();  // With how the trials sample.
  }

 private:
  void run(std::uint64_t first, std::size_t count) override {
    platforms::InferenceJob job = inference_job(subject_.model);
    job.faults = point_.fault_config();
    job.first_trial = first;
    job.trials = count;
    const faultsim::Baseline& clean = subject_.baseline;
    const platforms::Design design = subject_.model.design(point_);
    for (const auto& trial : simulate_inference(design, job, engine_of(point_).options).trials) {
      faultsim::TrialOutcome outcome;
      outcome.flips = trial.flips;
      for (std::size_t query = 0; query < clean.labels.size(); ++query) {
        outcome.record(clean.labels[query], clean.predictions[query], trial.predictions.at(query),
                       trial.alarms.at(query));
      }
      add_trial(0, outcome, trial.predictions);
    }
  }
};

template <typename Kind>
std::unique_ptr<Campaign> begin_campaign(const Subject& subject, std::span<const Point> points,
                                         std::size_t threads) {
  return std::make_unique<Kind>(subject, points, threads);
}

}  // namespace

const Engine& engine_of(const Point& point) {
  // In the order of `EngineKind`.
  static const std::array engines{
      Engine{false, {}, begin_campaign<DirectCampaign>},
      Engine{true, {.window = std::nullopt}, begin_campaign<PlatformCampaign>},
      Engine{true, {.window = std::nullopt, .rtl = true}, begin_campaign<PlatformCampaign>}};
  return engines.at(static_cast<std::size_t>(point.engine));
}

}  // namespace hdsim::study
