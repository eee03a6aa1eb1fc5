#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "core/observer.hpp"
#include "study/results/ranking.hpp"
#include "study/run/task.hpp"
#include "study/run/workbench.hpp"
#include "study/simulate/design.hpp"
#include "study/store/store.hpp"

namespace hdsim::study {

/// Brings runs of a plan into a store, computing only the records that it lacks.
class Evaluator {
 public:
  /// The last of a run's records that is wanted.
  enum class Depth { Model, Trials, Platform };
  /// Called within the transaction that completes a run.
  using OnFinished = std::function<void(std::size_t run, const RunRecords&)>;

  Evaluator(const Plan& plan, Depth depth, Store& store, Workbench& workbench, Observer& observer,
            OnFinished on_finished);

  /// Finishes those of the runs that can be. Their numbers rise.
  void evaluate(const std::vector<std::size_t>& runs);

  /// The cause for each run that could not be finished, by its number.
  [[nodiscard]] const std::map<std::size_t, std::string>& failures() const { return failures_; }
  /// The runs that needed no new work.
  [[nodiscard]] std::size_t reused() const { return reused_; }

 private:
  [[nodiscard]] bool is_awaited(const PlannedModel& model) const;
  [[nodiscard]] std::vector<PreparedModel> prepare_and_record(const Workbench::Batch& batch);
  /// Returns the models that it had to train.
  Workbench::Batch rank_all_models();
  bool finish_from_store(std::size_t run, const PlannedModel& model, const ModelRecord& record);
  [[nodiscard]] std::vector<Task> tasks_for(const Workbench::Batch& batch,
                                            const std::vector<PreparedModel>& prepared);
  void run_tasks(const std::vector<Task>& tasks);

  const Plan& plan_;
  Depth depth_;
  Store& store_;
  Workbench& workbench_;
  EffortMeter meter_;
  OnFinished on_finished_;
  Designer designer_;
  std::map<std::string, Rank> ranks_;      // By the model's key.
  std::map<std::size_t, double> pending_;  // The effort of each run still to finish.
  std::map<std::size_t, std::string> failures_;
  std::size_t reused_ = 0;
};

}  // namespace hdsim::study
