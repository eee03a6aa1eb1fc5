#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "study/run/estimates.hpp"
#include "study/run/task.hpp"
#include "study/run/workbench.hpp"
#include "study/simulate/design.hpp"
#include "study/store/store.hpp"

namespace hdsim::study {

/// Brings points of a study into its store, computing only the records that the store lacks.
class Evaluator {
 public:
  Evaluator(const Study& study, const Plan& plan, Store& store, const StoredStudy& stored,
            Inputs& inputs, Observer& observer);

  /// Finishes those of the points of `shard` that can be.
  void evaluate(Shard shard);
  /// Runs the trials of a finished point again on faults that no point has seen.
  void confirm(std::size_t position, const TrialsRecord& trials);
  /// The model of a point.
  [[nodiscard]] PreparedModel prepare(std::size_t position);

  /// The cause for each point that could not be finished, by its position.
  [[nodiscard]] const std::map<std::size_t, std::string>& failures() const { return failures_; }
  /// The points that needed no new work.
  [[nodiscard]] std::size_t reused() const { return reused_; }

 private:
  [[nodiscard]] std::vector<PreparedModel> prepare_and_record(const Workbench::Batch& batch);
  void find_best_accuracies();
  bool finish_from_store(std::size_t position, const PlannedModel& model,
                         const ModelRecord& record);
  [[nodiscard]] std::vector<Task> tasks_for(const Workbench::Batch& batch,
                                            const std::vector<PreparedModel>& prepared);
  void run_tasks(const std::vector<Task>& tasks);

  const Study& study_;
  const Plan& plan_;
  Store& store_;
  const StoredStudy& stored_;
  EffortMeter meter_;
  Workbench workbench_;
  Designer designer_;
  std::map<std::string, double> best_accuracy_;  // By the data's hash.
  std::map<std::size_t, double> pending_;        // The effort of each point still to finish.
  std::map<std::size_t, std::string> failures_;
  std::size_t reused_ = 0;
};

}  // namespace hdsim::study
