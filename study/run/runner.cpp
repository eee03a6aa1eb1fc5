#include "study/run/runner.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/checksum.hpp"
#include "study/analysis/decision.hpp"
#include "study/results/loading.hpp"
#include "study/run/confirmation.hpp"
#include "study/run/evaluator.hpp"
#include "study/simulate/platform_run.hpp"

namespace hdsim::study {
namespace {

std::string identity_of(const Study& study, const Plan& plan) {
  std::vector<const PlannedModel*> model_at(study.runs());
  for (const PlannedModel& model : plan.models) {
    for (const std::size_t run : model.runs) {
      model_at[run] = &model;
    }
  }
  std::string keys = fmt::format("{}\n", fmt::join(study.swept_keys(), ","));
  for (std::size_t run = 0; run < study.runs(); ++run) {
    keys += record_key(study.run(run), Stage::Result, model_at[run]->data_sha256);
  }
  return sha256(keys);
}

/// With models enough to go round, each is trained by one shard. Else the runs are dealt out.
std::vector<std::size_t> runs_of(const Plan& plan, Shard shard) {
  const bool by_model = plan.models.size() / 4 >= shard.count;
  std::vector<std::size_t> runs;
  for (std::size_t model = 0; model < plan.models.size(); ++model) {
    std::ranges::copy_if(plan.models[model].runs, std::back_inserter(runs), [&](std::size_t run) {
      return (by_model ? model : run) % shard.count == shard.index;
    });
  }
  std::ranges::sort(runs);
  return runs;
}

void trace_first_point(const Results& results, const Plan& plan, Workbench& workbench,
                       const std::filesystem::path& stem, Observer& observer) {
  const auto first = std::ranges::find_if(results.points, &PointResult::feasible);
  if (first == results.points.end()) {
    observer.note("warning: no point is feasible, so there is nothing to trace");
    return;
  }
  platforms::RunOptions options;
  options.trace = stem;
  const PlannedModel& model = plan.model_of(first->position * results.study.replicates());
  std::ignore = run_platform(results.point(*first), workbench.prepare({&model}).front(), options);
  observer.note(fmt::format("Traced {} to {}-*.vcd and .json",
                            describe_point(results.study, first->position),
                            options.trace.string()));
}

void warn_of_changed_data(const Study& study, const Plan& plan, Observer& observer) {
  const std::vector<std::string>& recorded = study.record().data_sha256;
  if (!recorded.empty() && !std::ranges::is_permutation(recorded, plan.data_sha256)) {
    observer.note(fmt::format("warning: {} was written for other data, so its results will differ",
                              study.file().string()));
  }
}

void warn_of_results(const Results& results, Observer& observer) {
  std::size_t at_end_of_curve = 0;
  std::size_t at_end_of_map = 0;
  std::optional<std::uint64_t> flips_by_fixed_map;
  for (const PointResult& result : results.points) {
    if (!result.feasible()) {
      continue;
    }
    const Point point = results.point(result);
    const faultsim::FaultConfig& faults = point.memory.faults;
    if (result.trials->search) {
      at_end_of_curve += is_beyond_curve(point.at_voltage(result.voltage_v - 0.005)) ? 1U : 0U;
      at_end_of_map +=
          point.memory.has_map_with_voltages() &&
                  faultsim::at_least(point.memory.map_lowest_v.value_or(0), result.voltage_v)
              ? 1U
              : 0U;
    }
    if (faults.map.faults && !faults.map.shuffle_banks) {
      flips_by_fixed_map = flips_by_fixed_map.value_or(0) + result.total.flips.total();
    }
  }
  for (const auto& [source, count] :
       {std::pair{"curve", at_end_of_curve}, {"map", at_end_of_map}}) {
    if (count > 0) {
      observer.note(fmt::format(
          "warning: the {} ends at {} of the voltages found, so lower ones may be safe too", source,
          count));
    }
  }
  if (flips_by_fixed_map == 0) {
    observer.note(
        "warning: the map flips no bit of the model, which fills its first banks; "
        "memory.map.shuffle_banks tries others");
  }
}

}  // namespace

RunOutcome run_study(const Study& study, const RunRequest& request, Observer& observer) {
  Inputs inputs(study.catalogue(), observer, request.cache);
  const Plan plan = make_plan(study, inputs, request.jobs);
  warn_of_changed_data(study, plan, observer);

  const FolderLock lock = request.folder.claim(observer, study.file());
  Store store = Store::open_to_write(request.folder.path, observer);
  const StoredStudy stored = store.begin_study(
      {0, identity_of(study, plan), study.resolved_yaml(plan.data_sha256), study.runs()},
      request.shard);

  std::vector<std::size_t> runs = runs_of(plan, request.shard);
  const std::size_t finished = std::erase_if(
      runs, [known = store.runs(stored)](std::size_t run) { return known.contains(run); });
  Workbench workbench(inputs, plan.jobs);
  Evaluator evaluator(
      plan, Evaluator::Depth::Platform, store, workbench, observer,
      [&](std::size_t run, const RunRecords& keys) { store.add_run(stored, run, keys); });
  evaluator.evaluate(runs);
  if (evaluator.failures().empty()) {
    store.end_shard(stored, request.shard);
  }

  Results results = load_results(study, store, stored);
  confirm_winner(results, stored, {store, inputs, workbench, plan.jobs, observer});
  warn_of_results(results, observer);
  request.folder.write(results);
  if (request.trace) {
    trace_first_point(results, plan, workbench, request.folder.trace_stem(), observer);
  }
  RunOutcome outcome{std::move(results), (finished + evaluator.reused()) / study.replicates(), {}};
  for (const auto& [run, cause] : evaluator.failures()) {
    outcome.failures.try_emplace(run / study.replicates(), cause);
  }
  return outcome;
}

void confirm_stored(Results& results, Store& store, const StoredStudy& stored, std::size_t jobs,
                    Observer& observer) {
  if (decide(results).shortlist.empty()) {
    return;
  }
  const Study study = parse_study(stored.text, store.file());
  Inputs inputs(study.catalogue(), observer);
  const Plan plan = make_plan(study, inputs, jobs);
  if (identity_of(study, plan) != stored.identity) {
    throw InputError({store.file()}, "the study's files, or hdsim, have changed since it ran");
  }
  results.study = study;  // This one has read its files, and so can run.
  Workbench workbench(inputs, plan.jobs);
  confirm_winner(results, stored, {store, inputs, workbench, plan.jobs, observer});
}

ResolvedStudy resolve_study(const Study& study, std::size_t jobs, Observer& observer) {
  Inputs inputs(study.catalogue(), observer);
  const Plan plan = make_plan(study, inputs, jobs, HUGE_VAL);
  return {study.resolved_yaml(plan.data_sha256), identity_of(study, plan), plan.memory_bytes};
}

}  // namespace hdsim::study
