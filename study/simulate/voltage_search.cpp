#include "study/simulate/voltage_search.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

#include "faultsim/forecast.hpp"
#include "study/simulate/design.hpp"
#include "study/simulate/engine.hpp"

namespace hdsim::study {
namespace {

bool is_vouched_for(const Point& point) {
  return !memory_shortfall(point) && !doubt_of_supply(point);
}

// Voltages are whole numbers of 5 mV steps.
constexpr double steps_per_volt = 200;
double volts(int step) { return step / steps_per_volt; }
int step_at(double volts) { return static_cast<int>(std::floor(volts * steps_per_volt + 1e-6)); }

using Test = std::function<bool(int step)>;

/// The lowest step that passes, given one that fails and a higher one that passes.
int bisect(const Test& passes, int failing, int passing) {
  while (passing - failing > 1) {
    const int middle = (failing + passing) / 2;
    (passes(middle) ? passing : failing) = middle;
  }
  return passing;
}

/// The lowest step from `from` up that passes, which is likely to be near; else one above `top`.
int rise(const Test& passes, int from, int top) {
  int failing = from - 1;
  for (int stride = 1; failing < top; stride *= 2) {
    const int step = std::min(failing + stride, top);
    if (passes(step)) {
      return bisect(passes, failing, step);
    }
    failing = step;
  }
  return top + 1;
}

/// The lowest step from `bottom` up that passes, which is likely to be near `guess`; else one above
/// `top`.
int search_around(const Test& passes, int guess, int bottom, int top) {
  if (!passes(guess)) {
    return rise(passes, guess + 1, top);
  }
  for (int stride = 1; guess > bottom; stride *= 2) {
    const int step = std::max(guess - stride, bottom);
    if (!passes(step)) {
      return bisect(passes, step, guess);
    }
    guess = step;
  }
  return bottom;
}

class VoltageSearch {
 public:
  VoltageSearch(const Subject& subject, const Point& point, std::size_t threads)
      : subject_(subject),
        point_(point),
        threads_(threads),
        forecast_(subject.baseline, point.memory.protection),
        top_(step_at(point.voltage_v())),
        bottom_(top_) {
    while (bottom_ > 1 && is_vouched_for(point.at_voltage(volts(bottom_ - 1))) &&
           point.at_voltage(volts(bottom_)).ber().value_or(0) < faultsim::max_ber) {
      --bottom_;
    }
  }

  TrialsRecord run(const Tolerance& tolerance, const Demerit& demerit) {
    const double safe_loss =
        faultsim::provable_loss(point_.goal.safe_loss(), subject_.baseline.labels.size());
    const auto by = [&](double faultsim::Estimate::*end) {
      return test(safe_loss, [=](const TrialsRecord& trials) {
        return Pool(trials).loss().*end <= safe_loss;
      });
    };
    const int value =
        search_around(by(&faultsim::Estimate::value), guess(safe_loss), bottom_, top_);
    const int high = rise(by(&faultsim::Estimate::high), value, top_);
    int low = value;
    while (low > bottom_ && by(&faultsim::Estimate::low)(low - 1)) {
      --low;
    }

    const Test admitted = [&](int step) { return tolerance.admits(Pool(completed(step))); };
    int chosen = top_ + 1;
    if (tolerance.loss >= 0) {
      chosen = rise(admitted, std::min(value, top_), top_);
      if (chosen == value && chosen > bottom_ &&
          (tolerance.loss > safe_loss + 1e-9 || tolerance.min_yield)) {
        chosen = search_around(admitted, std::min(guess(tolerance.loss), chosen), bottom_, chosen);
      }
    }
    if (chosen > top_) {
      chosen = std::min(high, top_);
      chosen = demerit ? best_step(demerit, chosen) : chosen;
    } else if (demerit) {
      chosen = std::min(rise(admitted, best_step(demerit, chosen), top_), top_);
    }

    TrialsRecord record = completed(chosen);
    record.search = {volts(chosen), {found(value), found(low), found(high)}, inferences()};
    return record;
  }

 private:
  [[nodiscard]] std::optional<double> found(int step) const {
    return step > top_ ? std::nullopt : std::optional(volts(step));
  }

  /// Where the forecast expects to lose so much. A map has no rate, so there it is the lowest step.
  [[nodiscard]] int guess(double loss) const {
    const auto is_expected_to_pass = [&](int step) {
      const double rate = point_.at_voltage(volts(step)).ber().value_or(0);
      return forecast_.loss(rate) <= loss;
    };
    return bisect(is_expected_to_pass, bottom_ - 1, top_);
  }

  /// Looks every 40 mV from `least` up, and then ever closer around the best.
  [[nodiscard]] int best_step(const Demerit& demerit, int least) const {
    int best = top_;
    auto lowest = demerit(volts(best));
    const auto consider = [&](int step) {
      if (step >= least && step < top_) {
        if (const auto here = demerit(volts(step)); here < lowest) {
          lowest = here;
          best = step;
        }
      }
    };
    constexpr int coarse = 8;
    for (int step = least; step < top_; step += coarse) {
      consider(step);
    }
    for (int stride = coarse / 2; stride > 0; stride /= 2) {
      const int middle = best;
      consider(middle - stride);
      consider(middle + stride);
    }
    return best;
  }

  /// Far from `limit`, a fifth of the trials is enough to tell.
  Test test(double limit, std::function<bool(const TrialsRecord&)> passes) {
    return [this, limit, passes = std::move(passes)](int step) {
      if (point_.trials.count) {
        Campaign& pilot = campaign(step);
        pilot.extend(ceil_div(*point_.trials.count, 5));
        const faultsim::Estimate loss = Pool(pilot.records().front()).loss();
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
  faultsim::Forecast forecast_;
  int top_;
  int bottom_;
  std::map<int, std::unique_ptr<Campaign>> campaigns_;
};

}  // namespace

TrialsRecord search_voltage(const Subject& subject, const Point& point, const Tolerance& tolerance,
                            const Demerit& demerit, std::size_t threads) {
  return VoltageSearch(subject, point, threads).run(tolerance, demerit);
}

std::optional<double> raise_voltage(double failing_v, double top_v,
                                    const std::function<bool(double)>& passes) {
  const int top = step_at(top_v);
  const int found =
      rise([&](int step) { return passes(volts(step)); }, step_at(failing_v) + 1, top);
  return found > top ? std::nullopt : std::optional(volts(found));
}

}  // namespace hdsim::study
