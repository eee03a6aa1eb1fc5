#pragma once

#include <optional>
#include <string>

#include "study/keys/point.hpp"
#include "study/simulate/tolerance.hpp"
#include "study/store/records.hpp"
#include "study/store/store.hpp"

namespace hdsim::study {

/// The records that make up a feasible point.
struct Recipe {
  /// `marks` matter only to a point that searches for its voltage.
  Recipe(const Point& point, const ModelRecord& model, const Marks& marks, const Store& store);

  std::optional<Tolerance> search;  ///< What the voltage is searched for, if it is.
  std::string draw_key;             ///< Equal for points whose trials can be drawn together.
  std::string trials_key;
  /// Empty while the timing waits for a voltage that is still to be found.
  std::string platform_key;
  Point timed;  ///< The point to give the platform.
};

}  // namespace hdsim::study
