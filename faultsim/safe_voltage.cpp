#include "faultsim/safe_voltage.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace hdsim::faultsim {
namespace {

template <typename Point>
std::vector<Point> from_the_top(std::span<const Point> sweep) {
  std::vector<Point> sorted(sweep.begin(), sweep.end());
  std::stable_sort(sorted.begin(), sorted.end(),
                   [](const Point& a, const Point& b) { return a.voltage_v > b.voltage_v; });
  return sorted;
}

/// Where a walk down the voltages ends.
struct Descent {
  std::optional<double> safe_v;
  double last_loss = 0;
};

template <typename Point, typename Loss>
Descent descend(const std::vector<Point>& sorted, double max_loss, Loss loss_of) {
  Descent descent;
  for (const Point& point : sorted) {
    descent.last_loss = loss_of(point);
    if (descent.last_loss > max_loss) {
      break;
    }
    descent.safe_v = point.voltage_v;
  }
  return descent;
}

}  // namespace

SafeVoltage lowest_safe_voltage(std::span<const LossAtVoltage> sweep, double max_loss) {
  const std::vector<LossAtVoltage> sorted = from_the_top(sweep);
  const auto judged_by = [&](double Estimate::*end) {
    return descend(sorted, max_loss, [end](const auto& point) { return point.loss.*end; }).safe_v;
  };
  return {judged_by(&Estimate::value), judged_by(&Estimate::low), judged_by(&Estimate::high)};
}

std::optional<double> ChipVoltages::quantile_v(double share) const {
  std::vector<double> safe;
  for (const std::optional<double>& voltage : vmin_v) {
    if (voltage) {
      safe.push_back(*voltage);
    }
  }
  std::sort(safe.begin(), safe.end());
  for (std::size_t chips = 1; chips <= safe.size(); ++chips) {
    if (static_cast<double>(chips) / static_cast<double>(vmin_v.size()) >= share) {
      return safe[chips - 1];
    }
  }
  return std::nullopt;
}

ChipVoltages chip_voltages(std::span<const ChipsAtVoltage> sweep, double max_loss) {
  const std::vector<ChipsAtVoltage> sorted = from_the_top(sweep);
  std::size_t chips = sweep.empty() ? 0 : sweep.front().chips.size();
  for (const ChipsAtVoltage& point : sweep) {
    chips = std::min(chips, point.chips.size());
  }

  ChipVoltages result;
  std::pair worst{-HUGE_VAL, -HUGE_VAL};
  for (std::size_t chip = 0; chip < chips; ++chip) {
    const Descent descent =
        descend(sorted, max_loss, [chip](const auto& point) { return point.chips[chip].loss(); });
    result.vmin_v.push_back(descent.safe_v);
    const std::pair badness{descent.safe_v.value_or(HUGE_VAL), descent.last_loss};
    if (badness > worst) {
      worst = badness;
      result.worst_chip = chip;
    }
  }
  return result;
}

}  // namespace hdsim::faultsim
