#pragma once

#include <cstddef>
#include <vector>

namespace hdsim::gates {

/// A Liberty table in SI units. It is interpolated and extrapolated linearly. An empty one is 0.
struct Lookup {
  enum class Variable { Slew, Load, Other };

  struct Axis {
    Variable variable = Variable::Other;  ///< Any other stays at its first point.
    std::vector<double> points;           ///< Rising.
  };

  std::vector<Axis> axes{};
  std::vector<double> values{};  ///< The last axis runs fastest.

  [[nodiscard]] double at(double slew_s, double load_f) const;
};

}  // namespace hdsim::gates
