#include "study/run/evaluator.hpp"

#include <algorithm>
#include <sstream>

#include "os/workers.hpp"
#include "study/run/recipe.hpp"
#include "study/simulate/engine.hpp"

namespace hdsim::study {
namespace {

/// With models enough to go round, each is trained by one shard. Else the points are dealt out.
bool in_shard(const Plan& plan, std::size_t model, std::size_t position, Shard shard) {
  const bool by_model = plan.models.size() / 4 >= shard.count;
  return (by_model ? model : position) % shard.count == shard.index;
}

}  // namespace

Evaluator::Evaluator(const Study& study, const Plan& plan, Store& store, const StoredStudy& stored,
                     Inputs& inputs, Observer& observer)
    : study_(study),
      plan_(plan),
      store_(store),
      stored_(stored),
      meter_(observer),
      workbench_(study, inputs, plan.jobs, [this](const PlannedModel& model) {
        meter_.advance("training",
                       training_effort(study_.point(model.points.front()), model.shape));
      }) {}

void Evaluator::evaluate(Shard shard) {
  const auto finished = store_.points(stored_);
  bool searches = false;
  for (std::size_t index = 0; index < plan_.models.size(); ++index) {
    const PlannedModel& model = plan_.models[index];
    const std::size_t before = pending_.size();
    for (const std::size_t position : model.points) {
      if (!in_shard(plan_, index, position, shard)) {
        continue;
      }
      if (finished.contains(position)) {
        ++reused_;
        continue;
      }
      const Point point = study_.point(position);
      searches = searches || point.memory.supply.mode == Supply::Mode::LowestSafe;
      meter_.expect(pending_[position] = point_effort(point, model.shape));
    }
    if (pending_.size() > before) {
      meter_.expect(training_effort(study_.point(model.points.front()), model.shape));
    }
  }
  if (searches) {
    find_best_accuracies();
  }

  Workbench::Batch needed;
  store_.transact([&] {
    for (const PlannedModel& model : plan_.models) {
      if (const auto json = store_.record(model.key)) {
        const auto record = parse_record<ModelRecord>(*json);
        for (const std::size_t position : model.points) {
          reused_ += finish_from_store(position, model, record) ? 1U : 0U;
        }
      }
      if (std::ranges::any_of(model.points,
                              [&](std::size_t at) { return pending_.contains(at); })) {
        needed.push_back(&model);
      }
    }
  });

  for (const Workbench::Batch& batch : Workbench::batches(needed)) {
    const std::vector<PreparedModel> prepared = prepare_and_record(batch);
    // A second round times the points whose clock depends on the voltage that the first found.
    for (auto tasks = tasks_for(batch, prepared); !tasks.empty();
         tasks = tasks_for(batch, prepared)) {
      run_tasks(tasks);
    }
  }
}

std::vector<PreparedModel> Evaluator::prepare_and_record(const Workbench::Batch& batch) {
  meter_.advance("training", 0);
  std::vector<PreparedModel> prepared = workbench_.prepare(batch);
  store_.transact([&] {
    for (std::size_t index = 0; index < batch.size(); ++index) {
      store_.add_record(batch[index]->key, serialise_record(prepared[index].record));
    }
  });
  return prepared;
}

// A search aims at the study's goal, which is relative to its best model, in whichever shard that
// is.
void Evaluator::find_best_accuracies() {
  Workbench::Batch unknown;
  for (const PlannedModel& model : plan_.models) {
    if (!store_.has_record(model.key)) {
      unknown.push_back(&model);
    }
  }
  for (const Workbench::Batch& batch : Workbench::batches(unknown)) {
    std::ignore = prepare_and_record(batch);
  }
  for (const PlannedModel& model : plan_.models) {
    double& best = best_accuracy_[model.data_sha256];
    best = std::max(best, parse_record<ModelRecord>(store_.record(model.key).value()).accuracy);
  }
}

bool Evaluator::finish_from_store(std::size_t position, const PlannedModel& model,
                                  const ModelRecord& record) {
  if (!pending_.contains(position)) {
    return false;
  }
  const Point point = study_.point(position);
  PointRecords keys;
  keys.model = model.key;
  if (const platforms::Design design = designer_.design(point, record);
      !infeasibility(point, design, footprint(design))) {
    const Recipe recipe(point, record, best_accuracy_[model.data_sha256], store_);
    if (!store_.has_record(recipe.trials_key) || !store_.has_record(recipe.platform_key)) {
      return false;
    }
    keys.trials = recipe.trials_key;
    keys.platform = recipe.platform_key;
  }
  store_.add_point(stored_, position, keys);
  meter_.advance("simulating", pending_.extract(position).mapped());
  return true;
}

std::vector<Task> Evaluator::tasks_for(const Workbench::Batch& batch,
                                       const std::vector<PreparedModel>& prepared) {
  std::map<std::string, Task> by_key;
  const auto add_tasks = [&](std::size_t position, const PlannedModel& planned,
                             const PreparedModel& model) {
    const Recipe recipe(study_.point(position), model.record, best_accuracy_[planned.data_sha256],
                        store_);
    const auto require = [&](Task::Kind kind, const std::string& task_key, const std::string& key) {
      if (key.empty() || store_.has_record(key)) {
        return;
      }
      Task& task = by_key
                       .try_emplace(task_key, Task{kind,
                                                   &planned,
                                                   &model,
                                                   {},
                                                   recipe.timed.voltage_v(),
                                                   recipe.search,
                                                   {},
                                                   pending_.at(position)})
                       .first->second;
      if (std::ranges::find(task.products, key, &Task::Product::key) == task.products.end()) {
        task.products.push_back({key, position});
      }
      task.awaited_by.push_back(position);
    };
    require(Task::Kind::Platform, recipe.platform_key, recipe.platform_key);
    require(Task::Kind::Trials, recipe.draw_key, recipe.trials_key);
  };
  store_.transact([&] {
    for (std::size_t index = 0; index < batch.size(); ++index) {
      for (const std::size_t position : batch[index]->points) {
        if (!finish_from_store(position, *batch[index], prepared[index].record) &&
            pending_.contains(position)) {
          add_tasks(position, *batch[index], prepared[index]);
        }
      }
    }
  });

  std::vector<Task> tasks;
  tasks.reserve(by_key.size());
  for (auto& [key, task] : by_key) {
    tasks.push_back(std::move(task));
  }
  // A model at a time, and its longest trials first, so that the workers end together.
  std::ranges::sort(tasks, {}, [](const Task& task) {
    return std::tuple(task.model, task.kind, -task.effort, task.awaited_by.front());
  });
  return tasks;
}

void Evaluator::run_tasks(const std::vector<Task>& tasks) {
  // With fewer campaigns than jobs, each spreads its trials over the spare ones.
  const auto campaigns =
      static_cast<std::size_t>(std::ranges::count(tasks, Task::Kind::Trials, &Task::kind));
  TaskPerformer performer(study_, plan_.jobs / std::clamp<std::size_t>(campaigns, 1, plan_.jobs));
  const auto commit = [&](std::size_t index, const std::string& lines) {
    const Task& task = tasks[index];
    store_.transact([&] {
      std::istringstream records(lines);
      for (const Task::Product& product : task.products) {
        std::string json;
        std::getline(records, json);
        store_.add_record(product.key, json);
      }
      for (const std::size_t position : task.awaited_by) {
        finish_from_store(position, *task.planned, task.model->record);
      }
    });
  };
  const auto give_up = [&](std::size_t index, const std::string& cause) {
    for (const std::size_t position : tasks[index].awaited_by) {
      if (auto point = pending_.extract(position)) {
        failures_[position] = cause;
        meter_.advance("simulating", point.mapped());
      }
    }
  };
  run_in_workers({.count = tasks.size(),
                  .work = [&](std::size_t index) { return performer.perform(tasks[index]); },
                  .done = commit,
                  .failed = give_up},
                 plan_.jobs);
}

PreparedModel Evaluator::prepare(std::size_t position) {
  const auto model = std::ranges::find_if(plan_.models, [&](const PlannedModel& candidate) {
    return std::ranges::binary_search(candidate.points, position);
  });
  return workbench_.prepare({&*model}).front();
}

void Evaluator::confirm(std::size_t position, const TrialsRecord& trials) {
  Point point = at_found_voltage(study_.point(position), trials);
  point.engine = EngineKind::Fast;
  // More trials narrow the interval, so that a design which truly meets the goal seldom fails.
  const std::size_t before = trials.outcomes.size();
  point.trials.count = std::max(before, std::min<std::size_t>(4 * before, 100));
  point.trials.first += before;

  const PreparedModel model = prepare(position);
  const std::string key = Recipe(point, model.record, 0, store_).trials_key;
  if (!store_.has_record(key)) {
    meter_.advance("confirming", 0);
    const Subject subject(model);
    const auto campaign = engine_of(point).campaign(subject, {&point, 1}, plan_.jobs);
    campaign->complete();
    store_.add_record(key, serialise_record(campaign->records().front()));
  }
  store_.add_confirmation(stored_, position, key);
}

}  // namespace hdsim::study
