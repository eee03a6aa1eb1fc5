#include "study/run/evaluator.hpp"

#include <algorithm>
#include <sstream>

#include "os/workers.hpp"
#include "study/results/replicate.hpp"
#include "study/run/recipe.hpp"

namespace hdsim::study {

Evaluator::Evaluator(const Plan& plan, Depth depth, Store& store, Workbench& workbench,
                     Observer& observer, OnFinished on_finished)
    : plan_(plan),
      depth_(depth),
      store_(store),
      workbench_(workbench),
      meter_(observer),
      on_finished_(std::move(on_finished)) {}

bool Evaluator::is_awaited(const PlannedModel& model) const {
  return std::ranges::any_of(model.runs, [&](std::size_t run) { return pending_.contains(run); });
}

void Evaluator::evaluate(const std::vector<std::size_t>& runs) {
  bool searches = false;
  for (const PlannedModel& model : plan_.models) {
    for (const std::size_t run : model.runs) {
      if (std::ranges::binary_search(runs, run)) {
        const Point point = plan_.run(run);
        searches = searches || point.memory.supply.mode == Supply::Mode::LowestSafe;
        meter_.expect(pending_[run] = point_effort(point, model.shape));
      }
    }
    meter_.expect(is_awaited(model) ? training_effort(model.point, model.shape) : 0);
  }
  const Workbench::Batch trained =
      searches && depth_ != Depth::Model ? rank_all_models() : Workbench::Batch{};

  Workbench::Batch needed;
  store_.transact([&] {
    for (const PlannedModel& model : plan_.models) {
      if (store_.has_record(model.key)) {
        const auto record = store_.read<ModelRecord>(model.key);
        const bool was_stored = std::ranges::find(trained, &model) == trained.end();
        for (const std::size_t run : model.runs) {
          reused_ += finish_from_store(run, model, record) && was_stored ? 1U : 0U;
        }
      }
      if (is_awaited(model)) {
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
  std::vector<PreparedModel> prepared =
      workbench_.prepare(batch, [this](const PlannedModel& model) {
        meter_.advance("training", training_effort(model.point, model.shape));
      });
  store_.transact([&] {
    for (std::size_t index = 0; index < batch.size(); ++index) {
      store_.add_record(batch[index]->key, serialise_record(prepared[index].record));
    }
  });
  return prepared;
}

// A search aims at the study's goal, which is relative to its best model, in whichever shard that
// is.
Workbench::Batch Evaluator::rank_all_models() {
  Workbench::Batch unknown;
  for (const PlannedModel& model : plan_.models) {
    if (!store_.has_record(model.key)) {
      unknown.push_back(&model);
    }
  }
  for (const Workbench::Batch& batch : Workbench::batches(unknown)) {
    std::ignore = prepare_and_record(batch);
  }
  ReplicateReader reader(store_);
  std::map<std::string, Entrant> entrants;
  for (const PlannedModel& model : plan_.models) {
    entrants.try_emplace(model.key, model.point, reader.read({model.key, "", ""}).model);
  }
  ranks_ = rank_models(entrants);
  return unknown;
}

bool Evaluator::finish_from_store(std::size_t run, const PlannedModel& model,
                                  const ModelRecord& record) {
  if (!pending_.contains(run)) {
    return false;
  }
  const Point point = plan_.run(run);
  const auto is_feasible = [&] {
    const platforms::Design design = designer_.design(point, record);
    return !infeasibility(point, design, footprint(design));
  };
  RunRecords keys{model.key, "", ""};
  if (depth_ == Depth::Trials || (depth_ == Depth::Platform && is_feasible())) {
    const Recipe recipe(point, record, ranks_[model.key].marks, store_);
    keys.trials = recipe.trials_key;
    keys.platform = depth_ == Depth::Platform ? recipe.platform_key : "";
    if (!store_.has_record(keys.trials) ||
        (depth_ == Depth::Platform && !store_.has_record(keys.platform))) {
      return false;
    }
  }
  on_finished_(run, keys);
  meter_.advance("simulating", pending_.extract(run).mapped());
  return true;
}

std::vector<Task> Evaluator::tasks_for(const Workbench::Batch& batch,
                                       const std::vector<PreparedModel>& prepared) {
  std::map<std::string, Task> by_key;
  const auto add_tasks = [&](std::size_t run, const PlannedModel& planned,
                             const PreparedModel& model) {
    const Recipe recipe(plan_.run(run), model.record, ranks_[planned.key].marks, store_);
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
                                                   pending_.at(run)})
                       .first->second;
      if (std::ranges::find(task.products, key, &Task::Product::key) == task.products.end()) {
        task.products.push_back({key, run});
      }
      task.awaited_by.push_back(run);
    };
    if (depth_ == Depth::Platform) {
      require(Task::Kind::Platform, recipe.platform_key, recipe.platform_key);
    }
    require(Task::Kind::Trials, recipe.draw_key, recipe.trials_key);
  };
  store_.transact([&] {
    for (std::size_t index = 0; index < batch.size(); ++index) {
      for (const std::size_t run : batch[index]->runs) {
        if (!finish_from_store(run, *batch[index], prepared[index].record) &&
            pending_.contains(run)) {
          add_tasks(run, *batch[index], prepared[index]);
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
  TaskPerformer performer(plan_, workbench_.cache(),
                          plan_.jobs / std::clamp<std::size_t>(campaigns, 1, plan_.jobs));
  const auto commit = [&](std::size_t index, const std::string& lines) {
    const Task& task = tasks[index];
    store_.transact([&] {
      std::istringstream records(lines);
      for (const Task::Product& product : task.products) {
        std::string json;
        std::getline(records, json);
        store_.add_record(product.key, json);
      }
      for (const std::size_t run : task.awaited_by) {
        finish_from_store(run, *task.planned, task.model->record);
      }
    });
  };
  const auto give_up = [&](std::size_t index, const std::string& cause) {
    for (const std::size_t run : tasks[index].awaited_by) {
      if (auto entry = pending_.extract(run)) {
        failures_[run] = cause;
        meter_.advance("simulating", entry.mapped());
      }
    }
  };
  run_in_workers({.count = tasks.size(),
                  .work = [&](std::size_t index) { return performer.perform(tasks[index]); },
                  .done = commit,
                  .failed = give_up},
                 plan_.jobs);
}

}  // namespace hdsim::study
