#include "study/results/loading.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "faultsim/protection.hpp"
#include "study/simulate/design.hpp"

namespace hdsim::study {
namespace {

void describe_hardware(PointResult& result, const Point& point, platforms::Design design) {
  result.goal = point.goal;
  result.has_chips = point.chips_differ();
  if (const faultsim::FaultConfig& faults = point.memory.faults;
      faults.has(faultsim::FaultKind::Upset)) {
    result.upset = faults.upset;
  }
  result.first_trial = point.trials.first;
  result.clock_mhz = clock_mhz(design, platforms::Phase::Infer);
  result.max_clock_mhz = max_clock_mhz(design);
  result.footprint = footprint(design);
  result.uncoded_lanes = result.footprint.search_lanes;
  result.has_code = scheme_of(design.classifier.protection.scheme).uses_code();
  if (result.has_code) {
    design.classifier.protection.scheme = faultsim::ProtectionConfig().scheme;
    design.recorded.reset();
    result.uncoded_lanes = footprint(design).search_lanes;
  }
}

/// Fills in all that follows from a point's replicates alone.
void work_out(PointResult& result, const Study& study, Designer& designer) {
  std::vector<Replicate>& runs = result.replicates;
  const bool ran =
      std::ranges::all_of(runs, [](const Replicate& run) { return run.trials != nullptr; });
  result.model = runs.front().model;
  result.clean_accuracy = result.clean().clean_accuracy();
  std::size_t priced = 0;
  for (std::size_t index = 0; index < runs.size(); ++index) {
    Replicate& run = runs[index];
    Point point = study.run(result.position * runs.size() + index);
    if (ran) {
      point = at_found_voltage(point, *run.trials);
    } else {
      run.trials = nullptr;
    }
    const platforms::Design design = designer.design(point, *run.model, run.platform.get());
    if (index == 0) {
      describe_hardware(result, point, design);
    }
    // A chip has one supply, so where replicates found different ones, the highest is priced.
    if (index == 0 || point.voltage_v() > result.voltage_v) {
      result.voltage_v = point.voltage_v();
      result.ber = point.ber();
      result.cost = ran ? cost_of(design, *run.platform) : Cost();
      priced = 1;
    } else if (ran && point.voltage_v() == result.voltage_v) {
      result.cost.average_with(cost_of(design, *run.platform), priced++);
    }
    // An earlier hdsim may have run what this one would not.
    if (const auto obstacle =
            infeasibility(point, design, index == 0 ? result.footprint : footprint(design))) {
      (ran ? result.doubt : result.infeasibility) = *obstacle;
    } else if (const auto doubt = doubt_of_supply(point); ran && doubt) {
      result.doubt = *doubt;
    } else if (result.cost.scrub_duty >= 1) {
      result.doubt = "a scrub takes longer than memory.upset.scrub_s, and leaves no time to infer";
    }
  }
  if (ran) {
    result.trials = runs.front().trials;
    result.platform = runs.front().platform;
    const Pool tested = result.tested();
    result.total = tested.total();
    result.accuracy = faultsim::mean_of(tested.accuracies()).value;
    result.loss = tested.loss();
  }
}

std::vector<Candidate> group_designs(const Results& results) {
  using Values = std::vector<std::string>;
  std::vector<Candidate> designs;
  std::map<Values, std::size_t> design_with;
  std::map<Values, std::size_t> scenario_with;
  std::set<std::size_t> tasks;
  for (std::size_t index = 0; index < results.points.size(); ++index) {
    Values unseeded = results.study.swept_values(results.points[index].position);
    Values choices;
    for (std::size_t key = 0; key < unseeded.size(); ++key) {
      const SweptKey::Kind kind = results.study.swept_key(key).kind;
      if (kind == SweptKey::Kind::Choice) {
        choices.push_back(unseeded[key]);
      } else if (kind == SweptKey::Kind::Seed) {
        unseeded[key].clear();
      }
    }
    const std::size_t design = design_with.try_emplace(choices, designs.size()).first->second;
    designs.resize(design_with.size());
    std::vector<Scenario>& scenarios = designs[design].scenarios;
    const std::size_t scenario =
        scenario_with.try_emplace(unseeded, scenarios.size()).first->second;
    scenarios.resize(std::max(scenarios.size(), scenario + 1));
    scenarios[scenario].push_back(index);
    tasks.insert(results.points[index].rank.task);
  }
  for (Candidate& design : designs) {
    std::set<std::size_t> tried;
    for (const Scenario& scenario : design.scenarios) {
      tried.insert(results.points[scenario.front()].rank.task);
    }
    design.has_all_data = tried == tasks;
  }
  return designs;
}

void take_up_confirmation(PointResult& point, const Study& study, const Store& store,
                          const std::string& key) {
  ReplicateReader reader(store);
  const auto record = store.read<ConfirmationRecord>(key);
  Confirmation& confirmation = point.confirmation.emplace();
  confirmation.replicates = reader.read(record.fresh);
  confirmation.best_accuracy = record.best_accuracy.value_or(point.rank.marks.best);
  if (!record.best_accuracy) {
    confirmation.has_fresh_seeds = false;
    confirmation.replicates.emplace_back(reader.read({"", key, ""})).model = point.model;
  }
  if (record.own.empty()) {
    return;
  }
  for (std::size_t index = 0; index < record.own.size(); ++index) {
    Replicate& run = point.replicates.at(index);
    const Replicate raised = reader.read(record.own[index]);
    TrialsRecord trials = *raised.trials;
    trials.search = run.trials->search;
    trials.search->voltage_v = record.voltage_v;
    run.trials = std::make_shared<TrialsRecord>(std::move(trials));
    run.platform = raised.platform;
  }
  Designer designer;
  work_out(point, study, designer);
}

void judge_scenario(Results& results, const Scenario& scenario) {
  double excess = -1;
  for (const std::size_t index : scenario) {
    const PointResult& point = results.points[index];
    excess = std::max(
        excess, point.feasible() && point.doubt.empty() ? point.cost.excess(point.goal) : HUGE_VAL);
  }
  const PointResult& first = results.points[scenario.front()];
  const Judgement judgement(first.goal, pool(results.replicates(scenario), &Replicate::judged),
                            first.rank.marks.best, excess);
  for (const std::size_t index : scenario) {
    PointResult& point = results.points[index];
    point.judgement = judgement;
    if (std::optional<Confirmation>& again = point.confirmation) {
      again->judgement = again->replicates.empty()
                             ? judgement
                             : Judgement(point.goal, pool(again->replicates, &Replicate::judged),
                                         again->best_accuracy, excess);
    }
  }
}

}  // namespace

Results load_results(const Study& study, const Store& store, const StoredStudy& stored) {
  Results results{study, stored.text, {}};
  ReplicateReader reader(store);
  Designer designer;
  const std::size_t replicates = study.replicates();
  const std::map<std::size_t, RunRecords> runs = store.runs(stored);
  std::map<std::string, Entrant> entrants;
  PointResult result;
  for (const auto& [number, keys] : runs) {
    if (result.position != number / replicates) {
      result = {};
      result.position = number / replicates;
    }
    const Point run = study.run(number);
    entrants.try_emplace(keys.model, run,
                         result.replicates.emplace_back(reader.read(keys, run.seed)).model);
    if (result.replicates.size() == replicates) {
      work_out(result, study, designer);
      results.points.push_back(std::exchange(result, {}));
    }
  }

  const std::map<std::string, Rank> ranks = rank_models(entrants);
  for (PointResult& point : results.points) {
    point.rank = ranks.at(runs.at(point.position * replicates).model);
  }
  results.designs = group_designs(results);
  const std::map<std::size_t, std::string> confirmations = store.confirmations(stored);
  for (const Candidate& design : results.designs) {
    judge_design(results, design, store, confirmations);
  }
  return results;
}

Results load_results(const Store& store, const StoredStudy& stored) {
  LoadOptions options;
  options.read_files = false;
  return load_results(parse_study(stored.text, store.file(), options), store, stored);
}

void judge_design(Results& results, const Candidate& design, const Store& store,
                  const std::map<std::size_t, std::string>& keys) {
  // Damage to the store can leave a confirmation of only some points, which is none.
  const bool is_confirmed = std::ranges::all_of(design.scenarios, [&](const Scenario& scenario) {
    return std::ranges::all_of(
        scenario, [&](std::size_t index) { return keys.contains(results.points[index].position); });
  });
  for (const Scenario& scenario : design.scenarios) {
    for (const std::size_t index : scenario) {
      if (PointResult& point = results.points[index]; is_confirmed) {
        take_up_confirmation(point, results.study, store, keys.at(point.position));
      }
    }
    judge_scenario(results, scenario);
  }
}

}  // namespace hdsim::study
