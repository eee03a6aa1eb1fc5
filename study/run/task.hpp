#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "study/run/plan.hpp"
#include "study/simulate/campaign.hpp"
#include "study/simulate/tolerance.hpp"

namespace hdsim::study {

/// What a worker does in one go: a platform run, or the trials of one draw of faults.
struct Task {
  enum class Kind { Platform, Trials };

  /// A record to make, from the run of this number.
  struct Product {
    std::string key;
    std::size_t run = 0;
  };

  Kind kind = Kind::Platform;
  const PlannedModel* planned = nullptr;
  const PreparedModel* model = nullptr;
  std::vector<Product> products;
  double voltage_v = 0;             ///< Of a platform run.
  std::optional<Tolerance> search;  ///< Of trials that search for their voltage.
  std::vector<std::size_t> awaited_by;
  double effort = 0;
};

/// Does tasks. It keeps the last model's fault-free answers for the next.
class TaskPerformer {
 public:
  /// A task's trials may use so many threads.
  TaskPerformer(const Plan& plan, const Cache& cache, std::size_t threads)
      : plan_(plan), cache_(cache), threads_(threads) {}

  /// A line of JSON for each product.
  [[nodiscard]] std::string perform(const Task& task);

 private:
  [[nodiscard]] std::vector<TrialsRecord> complete(const Subject& subject,
                                                   std::span<const Point> points) const;
  [[nodiscard]] std::vector<TrialsRecord> judge(const Subject& subject, const Task& task,
                                                std::span<const Point> points) const;
  [[nodiscard]] std::string time(const Point& point, const PreparedModel& model,
                                 const std::string& key) const;

  const Plan& plan_;
  const Cache& cache_;
  std::size_t threads_;
  std::optional<Subject> tested_;
  std::optional<Subject> validated_;
};

}  // namespace hdsim::study
