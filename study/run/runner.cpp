#include "study/run/runner.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "datasets/checksum.hpp"
#include "study/analysis/decision.hpp"
#include "study/output/folder.hpp"
#include "study/run/evaluator.hpp"
#include "study/run/platform_run.hpp"
#include "study/run/record_key.hpp"
#include "study/run/warnings.hpp"

namespace hdsim::study {
namespace {

std::string identity_of(const Study& study, const Plan& plan) {
  std::vector<const PlannedModel*> model_at(study.size());
  for (const PlannedModel& model : plan.models) {
    for (const std::size_t position : model.points) {
      model_at[position] = &model;
    }
  }
  std::string keys = fmt::format("{}\n", fmt::join(study.swept_keys(), ","));
  for (std::size_t position = 0; position < study.size(); ++position) {
    keys += record_key(study.point(position), Stage::Result, model_at[position]->data_sha256);
  }
  return datasets::sha256(keys);
}

void confirm_winner(Results& results, Evaluator& evaluator, const Store& store,
                    const StoredStudy& stored) {
  for (Decision decision = decide(results); decision.awaits_confirmation;
       decision = decide(results)) {
    const PointResult& winner = results.points[decision.chosen.value()];
    evaluator.confirm(winner.position, *winner.trials);
    load_confirmations(results, store, stored);
  }
}

void trace_first_point(const Results& results, Evaluator& evaluator,
                       const std::filesystem::path& folder, Observer& observer) {
  const auto first = std::ranges::find_if(results.points, &PointResult::feasible);
  if (first == results.points.end()) {
    observer.note("warning: no point is feasible, so there is nothing to trace");
    return;
  }
  platforms::RunOptions options;
  options.trace = folder / "trace";
  std::ignore = run_platform(results.point(*first), evaluator.prepare(first->position), options);
  observer.note(fmt::format("Traced {} to {}-*.vcd and .json",
                            describe_point(results.study, first->position),
                            options.trace.string()));
}

}  // namespace

RunOutcome run_study(const Study& study, const RunRequest& request, Observer& observer) {
  Inputs inputs(study.catalogue(), observer);
  const Plan plan = make_plan(study, inputs, request.jobs);
  warn_of_changed_data(study, plan, observer);

  const FolderLock lock = claim_results_folder(request.folder, observer);
  Store store = Store::create_or_open(request.folder);
  const StoredStudy stored = store.begin_study(
      {0, identity_of(study, plan), study.resolved_yaml(plan.data_sha256), study.size()},
      request.shard);

  Evaluator evaluator(study, plan, store, stored, inputs, observer);
  evaluator.evaluate(request.shard);
  if (evaluator.failures().empty()) {
    store.end_shard(stored, request.shard);
  }

  Results results = load_results(study, store, stored);
  confirm_winner(results, evaluator, store, stored);
  warn_of_results(results, observer);
  if (request.trace) {
    trace_first_point(results, evaluator, request.folder, observer);
  }
  write_folder(request.folder, results);
  return {std::move(results), evaluator.reused(), evaluator.failures()};
}

void confirm_stored(Results& results, Store& store, const StoredStudy& stored, Observer& observer) {
  if (!decide(results).awaits_confirmation) {
    return;
  }
  const Study study = parse_study(stored.text, store.file());
  Inputs inputs(study.catalogue(), observer);
  const Plan plan = make_plan(study, inputs, 0);
  if (identity_of(study, plan) != stored.identity) {
    throw InputError({store.file()}, "the study's files, or hdsim, have changed since it ran");
  }
  Evaluator evaluator(study, plan, store, stored, inputs, observer);
  confirm_winner(results, evaluator, store, stored);
}

std::string resolve_study(const Study& study, Observer& observer) {
  Inputs inputs(study.catalogue(), observer);
  return study.resolved_yaml(make_plan(study, inputs, 1).data_sha256);
}

}  // namespace hdsim::study
