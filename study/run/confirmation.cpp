#include "study/run/confirmation.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "core/integers.hpp"
#include "core/random.hpp"
#include "formats/checksum.hpp"
#include "study/analysis/decision.hpp"
#include "study/results/loading.hpp"
#include "study/run/evaluator.hpp"
#include "study/simulate/voltage_search.hpp"

namespace hdsim::study {
namespace {

/// With `goal.fresh_seeds: auto`. Twice as many are taken where these leave the verdict open.
constexpr std::size_t usual_fresh_seeds = 5;
/// The study's best model may only have been lucky, so the best few are all trained again.
constexpr std::size_t most_yardsticks = 3;

/// Shows a confirmation's many small steps as one activity.
class ConfirmationProgress : public Observer {
 public:
  explicit ConfirmationProgress(Observer& shown) : shown_(shown) {}
  void progress(const std::string& /*doing*/, double /*share*/) override {
    shown_.progress("confirming", 1);
  }

 private:
  Observer& shown_;
};

/// A scenario on fresh seeds.
struct Attempt {
  ConfirmationRecord record;
  bool passes = true;
  bool is_close = false;  ///< Other seeds could well turn the verdict.
};

bool all_pass(const std::vector<Attempt>& attempts) {
  return std::ranges::all_of(attempts, &Attempt::passes);
}

bool is_close_call(const Goal& goal, const std::vector<Replicate>& own,
                   const std::vector<Replicate>& best) {
  std::vector<double> spare;
  for (std::size_t seed = 0; seed < own.size(); ++seed) {
    const Judgement judgement(goal, Pool(own[seed].judged()),
                              Pool(best[seed].judged()).clean_accuracy());
    spare.push_back(judgement.accuracy - judgement.goal_accuracy);
  }
  const faultsim::Estimate mean = faultsim::mean_of(spare);
  return mean.low < 0 && mean.high > 0;
}

/// Enough that the fresh seeds together narrow the interval, so that a sound design seldom fails.
std::size_t trials_a_seed(const Pool& before, std::uint64_t rows, std::size_t seeds) {
  const std::size_t all =
      std::max(before.trials(), std::min<std::size_t>(2 * before.trials(), 100));
  switch (before.unit()) {
    case faultsim::SamplingUnit::Inference:
      return ceil_div(all * before.rows(), rows * seeds);
    case faultsim::SamplingUnit::Chip:
      return ceil_div(all, seeds);
    default:
      return 1;
  }
}

class Confirmer {
 public:
  Confirmer(Results& results, const StoredStudy& stored, const Workshop& workshop)
      : results_(results),
        stored_(stored),
        workshop_(workshop),
        goal_(results.study.goal()),
        first_seeds_(goal_.fresh_seeds.value_or(usual_fresh_seeds)) {
    std::set<std::uint64_t> seeds;
    for (const PointResult& point : results.points) {
      std::ranges::transform(point.replicates, std::inserter(seeds, seeds.end()), &Replicate::seed);
    }
    spent_seeds_.assign(seeds.begin(), seeds.end());
    choose_yardsticks();
  }

  /// Whether the design passes.
  bool confirm(const Candidate& design) {
    std::optional<double> volts = results_.found_voltage_v(design);
    std::size_t seeds = first_seeds_;
    std::vector<Attempt> attempts = attempt(design, volts, seeds);
    const auto fails_clearly = [](const Attempt& one) { return !one.passes && !one.is_close; };
    if (!goal_.fresh_seeds && std::ranges::any_of(attempts, &Attempt::is_close) &&
        (volts || std::ranges::none_of(attempts, fails_clearly))) {
      seeds *= 2;
      attempts = attempt(design, volts, seeds);
    }

    // A search spends all the accuracy that its own seed had to spare, and others may have less.
    const auto had_faults = [](const Attempt& one) {
      return one.passes || !one.record.fresh.front().trials.empty();
    };
    if (volts && !all_pass(attempts) && std::ranges::all_of(attempts, had_faults)) {
      const double nominal_v = settings_of(design.scenarios.front().front()).voltage_v();
      if (const auto raised_v = raise_voltage(*volts, nominal_v, [&](double at_v) {
            return all_pass(attempt(design, at_v, seeds));
          })) {
        volts = raised_v;
        attempts = attempt(design, volts, seeds);
      }
    }
    commit(design, attempts, all_pass(attempts) ? volts : std::nullopt);
    return all_pass(attempts);
  }

 private:
  [[nodiscard]] Point settings_of(std::size_t index) const {
    return results_.study.point(results_.points[index].position);
  }

  void choose_yardsticks() {
    std::vector<std::size_t> order(results_.points.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t index) {
      return results_.points[index].rank.marks.own;
    });
    std::set<std::size_t> seen;
    for (const std::size_t index : order) {
      const auto& [task, model, marks] = results_.points[index].rank;
      std::vector<std::size_t>& chosen = yardsticks_[task];
      const Goal& goal = results_.points[index].goal;
      if (goal.limits_loss() && marks.best - marks.own <= goal.safe_loss() &&
          seen.insert(model).second && chosen.size() < most_yardsticks) {
        chosen.push_back(index);
      }
    }
  }

  [[nodiscard]] std::vector<RunRecords> evaluate(std::size_t count,
                                                 const std::function<Point(std::size_t)>& run,
                                                 Evaluator::Depth depth) const {
    const Plan plan = make_plan(count, run, workshop_.inputs, workshop_.jobs);
    std::vector<RunRecords> records(count);
    ConfirmationProgress progress(workshop_.observer);
    Evaluator evaluator(
        plan, depth, workshop_.store, workshop_.workbench, progress,
        [&](std::size_t number, const RunRecords& keys) { records[number] = keys; });
    std::vector<std::size_t> all(count);
    std::iota(all.begin(), all.end(), std::size_t{0});
    evaluator.evaluate(all);
    if (!evaluator.failures().empty()) {
      throw std::runtime_error(
          "confirming the best design failed, and the same command tries it again: " +
          evaluator.failures().begin()->second);
    }
    return records;
  }

  [[nodiscard]] std::vector<RunRecords> on_fresh_seeds(Point point, std::size_t seeds,
                                                       Evaluator::Depth depth) const {
    point.engine = EngineKind::Fast;
    point.dataset.spent_seeds = spent_seeds_;
    point.memory.vulnerability = false;
    point.engine = EngineKind::Fast;  // All give the same answers.
    const auto with_seed = [&](std::size_t index) {
      Point run = point;
      run.seed = RandomStream(spent_seeds_.front(), "fresh seeds", {index}).next();
      return run;
    };
    return evaluate(seeds, with_seed, depth);
  }

  [[nodiscard]] Attempt attempt(const Scenario& scenario, std::optional<double> volts,
                                std::size_t seeds) {
    const PointResult& first = results_.points[scenario.front()];
    Attempt attempt;
    attempt.record.best_accuracy = first.rank.marks.best;
    if (seeds == 0) {
      return attempt;
    }
    Point point = settings_of(scenario.front());
    ReplicateReader reader(workshop_.store);
    const auto judged = [](const std::vector<Replicate>& runs) {
      return pool(runs, &Replicate::judged);
    };

    attempt.record.fresh = on_fresh_seeds(point, seeds, Evaluator::Depth::Model);
    std::vector<Replicate> own = reader.read(attempt.record.fresh);
    std::vector<Replicate> best = own;
    for (const std::size_t index : yardsticks_[first.rank.task]) {
      std::vector<Replicate> other =
          reader.read(on_fresh_seeds(settings_of(index), seeds, Evaluator::Depth::Model));
      if (judged(other).clean_accuracy() > judged(best).clean_accuracy()) {
        best = std::move(other);
      }
    }
    attempt.record.best_accuracy = judged(best).clean_accuracy();
    const auto judge = [&] {
      return Judgement(first.goal, judged(own), *attempt.record.best_accuracy);
    };

    // No faults, and then one trial a seed, are enough to show a clear miss.
    point = volts ? point.at_voltage(*volts) : point;
    const std::size_t all_trials =
        trials_a_seed(judged(results_.replicates(scenario)), judged(own).rows(), first_seeds_);
    for (const std::size_t trials : std::set<std::size_t>{1, all_trials}) {
      if (judge().standing != Judgement::Standing::Misses) {
        point.trials.count = trials;
        attempt.record.fresh = on_fresh_seeds(point, seeds, Evaluator::Depth::Trials);
        own = reader.read(attempt.record.fresh);
      }
    }
    attempt.passes = judge().meets();
    attempt.is_close = is_close_call(first.goal, own, best);
    return attempt;
  }

  [[nodiscard]] std::vector<Attempt> attempt(const Candidate& design, std::optional<double> volts,
                                             std::size_t seeds) {
    std::vector<Attempt> attempts;
    for (const Scenario& scenario : design.scenarios) {
      attempts.push_back(attempt(scenario, volts, seeds));
    }
    return attempts;
  }

  /// A chip has one supply, so each point that found another than `volts` is run there.
  void commit(const Candidate& design, const std::vector<Attempt>& attempts,
              std::optional<double> volts) {
    std::map<std::size_t, std::string> records;
    for (std::size_t scenario = 0; scenario < attempts.size(); ++scenario) {
      for (const std::size_t index : design.scenarios[scenario]) {
        const PointResult& point = results_.points[index];
        ConfirmationRecord record = attempts[scenario].record;
        const auto found_another = [&](const Replicate& run) {
          return run.trials->search->voltage_v != volts;
        };
        if (volts && std::ranges::any_of(point.replicates, found_another)) {
          const std::size_t count = point.replicates.size();
          const auto raised = [&](std::size_t replicate) {
            return results_.study.run(point.position * count + replicate).at_voltage(*volts);
          };
          record.voltage_v = *volts;
          record.own = evaluate(count, raised, Evaluator::Depth::Platform);
        }
        records[point.position] = serialise_record(record);
      }
    }
    Store& store = workshop_.store;
    std::map<std::size_t, std::string> keys;
    store.transact([&] {
      for (const auto& [position, json] : records) {
        store.add_record(keys[position] = sha256(json), json);
        store.add_confirmation(stored_, position, keys[position]);
      }
    });
    judge_design(results_, design, store, keys);
  }

  Results& results_;
  const StoredStudy& stored_;
  const Workshop& workshop_;
  const Goal& goal_;
  std::size_t first_seeds_;
  std::vector<std::uint64_t> spent_seeds_;
  std::map<std::size_t, std::vector<std::size_t>>
      yardsticks_;  ///< By task, points of its best models.
};

}  // namespace

void confirm_winner(Results& results, const StoredStudy& stored, const Workshop& workshop) {
  Confirmer confirmer(results, stored, workshop);
  // Passing may have raised a design's voltage, and so its cost past that of the next.
  for (Decision decision = decide(results); !decision.shortlist.empty();
       decision = decide(results)) {
    std::ignore = std::ranges::find_if(decision.shortlist, [&](std::size_t design) {
      return confirmer.confirm(results.designs[design]);
    });
  }
}

}  // namespace hdsim::study
