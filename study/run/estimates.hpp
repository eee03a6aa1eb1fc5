#pragma once

#include <string>

#include "core/observer.hpp"
#include "study/keys/point.hpp"
#include "study/store/records.hpp"

namespace hdsim::study {

/// An estimate of the host memory that evaluating a point takes.
struct MemoryNeed {
  double encoding_bytes = 0;  ///< The data and its hypervectors, which models share.
  double model_bytes = 0;     ///< One trained model with its queries.
  double job_bytes = 0;       ///< What each job holds for a time.
  double record_bytes = 0;    ///< The trials as JSON, in a job and while they are read back.
  double results_bytes = 0;   ///< What is kept of all the study's points.

  [[nodiscard]] double total_bytes(std::size_t jobs) const {
    return encoding_bytes + model_bytes + results_bytes +
           static_cast<double>(jobs) * (job_bytes + record_bytes);
  }
};

[[nodiscard]] MemoryNeed memory_need(const Point& point, const InputShape& shape);

/// The memory that a point's results take. Points with one timing share a platform's record, which
/// counts for the first of them.
[[nodiscard]] double results_bytes(const Point& point, const InputShape& shape,
                                   bool is_first_of_timing);

// Rough host seconds. They only order the tasks and move the progress bar.
[[nodiscard]] double training_effort(const Point& point, const InputShape& shape);
[[nodiscard]] double point_effort(const Point& point, const InputShape& shape);

/// Turns finished effort into progress.
class EffortMeter {
 public:
  explicit EffortMeter(Observer& observer) : observer_(observer) {}

  void expect(double effort) { expected_ += effort; }
  void advance(const std::string& doing, double effort);

 private:
  Observer& observer_;
  double expected_ = 0;
  double done_ = 0;
};

}  // namespace hdsim::study
