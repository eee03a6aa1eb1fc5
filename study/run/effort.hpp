#pragma once

#include <string>

#include "study/config/point.hpp"
#include "study/observer.hpp"
#include "study/store/records.hpp"

// Rough host seconds. They only order the tasks and move the progress bar.
namespace hdsim::study {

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
