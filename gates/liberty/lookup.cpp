#include "gates/liberty/lookup.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace hdsim::gates {
namespace {

double interpolate(std::span<const Lookup::Axis> axes, std::span<const double> values,
                   double slew_s, double load_f) {
  if (axes.empty()) {
    return values.front();
  }
  const auto& [variable, points] = axes.front();
  const std::size_t stride = values.size() / points.size();
  const auto at_point = [&](std::size_t index) {
    return interpolate(axes.subspan(1), values.subspan(index * stride, stride), slew_s, load_f);
  };
  if (points.size() == 1 || variable == Lookup::Variable::Other) {
    return at_point(0);
  }
  const double wanted = variable == Lookup::Variable::Slew ? slew_s : load_f;
  const auto above = static_cast<std::size_t>(
      std::upper_bound(points.begin() + 1, points.end() - 1, wanted) - points.begin());
  return std::lerp(at_point(above - 1), at_point(above),
                   (wanted - points[above - 1]) / (points[above] - points[above - 1]));
}

}  // namespace

double Lookup::at(double slew_s, double load_f) const {
  return values.empty() ? 0 : interpolate(axes, values, slew_s, load_f);
}

}  // namespace hdsim::gates
