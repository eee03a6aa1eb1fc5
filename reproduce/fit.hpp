#pragma once

#include <array>
#include <functional>
#include <optional>
#include <vector>

namespace hdsim::reproduce {

/// The errors at some values of the unknowns; none if those values are not allowed.
using Residuals = std::function<std::optional<std::vector<double>>(const std::vector<double>&)>;

/// The whole numbers, each within its positive range, whose residuals have the least sum of squares
/// that Levenberg-Marquardt steps in their logarithms find from the ranges' geometric middles. None
/// if the middles are not allowed.
[[nodiscard]] std::optional<std::vector<double>> fit_whole_numbers(
    const std::vector<std::array<double, 2>>& ranges, const Residuals& residuals);

}  // namespace hdsim::reproduce
