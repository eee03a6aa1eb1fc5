#pragma once

#include <cstddef>

#include "study/config/point.hpp"
#include "study/store/records.hpp"

namespace hdsim::study {

/// An estimate of the host memory that evaluating a point takes.
struct MemoryNeed {
  double encoding_bytes = 0;  ///< The data and its hypervectors, which models share.
  double model_bytes = 0;     ///< One trained model with its queries.
  double job_bytes = 0;       ///< What each job holds for a time.

  [[nodiscard]] double total_bytes(std::size_t jobs) const {
    return encoding_bytes + model_bytes + static_cast<double>(jobs) * job_bytes;
  }
};

[[nodiscard]] MemoryNeed memory_need(const Point& point, const InputShape& shape);

}  // namespace hdsim::study
