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

  /// A record to make, from the point at this position in the sweep.
  struct Product {
    std::string key;
    std::size_t position = 0;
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
  TaskPerformer(const Study& study, std::size_t threads) : study_(study), threads_(threads) {}

  /// A line of JSON for each product.
  [[nodiscard]] std::string perform(const Task& task);

 private:
  const Study& study_;
  std::size_t threads_;
  std::optional<Subject> subject_;
};

}  // namespace hdsim::study
