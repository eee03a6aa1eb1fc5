#include "study/simulate/voltage_search.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

#include "study/simulate/design.hpp"
#include "study/simulate/engine.hpp"

namespace hdsim::study {
namespace {

bool is_vouched_for(const Point& point) {
  return !memory_shortfall(point) && !is_beyond_curve(point);
}

/// Voltages are whole numbers of 5 mV steps.
class VoltageSearch {
 public:
  VoltageSearch(const Subject& subject, const Point& point, std::size_t threads)
      : subject_(subject),
        point_(point),
        threads_(threads),
        top_(static_cast<int>(std::floor(point.voltage_v() * steps_per_volt + 1e-6))),
        bottom_(top_) {
    while (bottom_ > 1 && is_vouched_for(point.at_voltage(volts(bottom_ - 1))) &&
           point.at_voltage(volts(bottom_)).ber().value_or(0) < faultsim::max_ber) {
      --bottom_;
    }
  }

  TrialsRecord run(const Tolerance& tolerance) {
    const double safe_loss =
        faultsim::provable_loss(point_.goal.safe_loss(), subject_.baseline.labels.size());
    const auto by = [&](double faultsim::Estimate::*end) {
      return test(safe_loss,
                  [=](const TrialsRecord& trials) { return trials.loss().*end <= safe_loss; });
    };
    const int value = bisect(by(&faultsim::Estimate::value), bottom_ - 1, top_ + 1);
    const int high = rise(by(&faultsim::Estimate::high), value);
    int low = value;
    while (low > bottom_ && by(&faultsim::Estimate::low)(low - 1)) {
      --low;
    }

    int chosen = top_ + 1;
    if (tolerance.loss >= 0) {
      const Test admitted = [&](int step) { return tolerance.admits(completed(step)); };
      chosen = rise(admitted, std::min(value, top_));
      if (chosen == value && chosen > bottom_ &&
          (tolerance.loss > safe_loss + 1e-9 || tolerance.min_yield)) {
        chosen = bisect(admitted, bottom_ - 1, chosen);
      }
    }
    if (chosen > top_) {
      chosen = std::min(high, top_);
    }

    TrialsRecord record = completed(chosen);
    record.search = {volts(chosen), {found(value), found(low), found(high)}, inferences()};
    return record;
  }

 private:
  using Test = std::function<bool(int step)>;
  static constexpr double steps_per_volt = 200;

  static double volts(int step) { return step / steps_per_volt; }

  [[nodiscard]] std::optional<double> found(int step) const {
    return step > top_ ? std::nullopt : std::optional(volts(step));
  }

  /// The lowest step that passes, given one that fails and a higher one that passes.
  static int bisect(const Test& passes, int failing, int passing) {
    while (passing - failing > 1) {
      const int middle = (failing + passing) / 2;
      (passes(middle) ? passing : failing) = middle;
    }
    return passing;
  }

  /// The lowest step from `from` up that passes, which is likely to be near.
  [[nodiscard]] int rise(const Test& passes, int from) const {
    int failing = from - 1;
    for (int stride = 1; failing < top_; stride *= 2) {
      const int step = std::min(failing + stride, top_);
      if (passes(step)) {
        return bisect(passes, failing, step);
      }
      failing = step;
    }
    return top_ + 1;
  }

  /// Far from `limit`, a fifth of the trials is enough to tell.
  Test test(double limit, std::function<bool(const TrialsRecord&)> passes) {
    return [this, limit, passes = std::move(passes)](int step) {
      if (point_.trials.count) {
        Campaign& pilot = campaign(step);
        pilot.extend(ceil_div(*point_.trials.count, 5));
        const faultsim::Estimate loss = pilot.records().front().loss();
        if (loss.low > limit || loss.high < limit / 2) {
          return loss.high < limit;
        }
      }
      return passes(completed(step));
    };
  }

  Campaign& campaign(int step) {
    const Point fixed = point_.at_voltage(volts(step));
    std::unique_ptr<Campaign>& known = campaigns_[step];
    if (!known) {
      known = engine_of(fixed).campaign(subject_, {&fixed, 1}, threads_);
    }
    return *known;
  }

  const TrialsRecord& completed(int step) {
    Campaign& trials = campaign(step);
    trials.complete();
    return trials.records().front();
  }

  [[nodiscard]] std::uint64_t inferences() const {
    std::uint64_t trials = 0;
    for (const auto& [step, tried] : campaigns_) {
      trials += tried->records().front().outcomes.size();
    }
    return trials * subject_.baseline.labels.size();
  }

  const Subject& subject_;
  const Point& point_;
  std::size_t threads_;
  int top_;
  int bottom_;
  std::map<int, std::unique_ptr<Campaign>> campaigns_;
};

}  // namespace

TrialsRecord search_voltage(const Subject& subject, const Point& point, const Tolerance& tolerance,
                            std::size_t threads) {
  return VoltageSearch(subject, point, threads).run(tolerance);
}

}  // namespace hdsim::study
