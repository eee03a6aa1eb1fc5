#pragma once

#include <string>
#include <vector>

#include "regress/timing_baseline.hpp"

namespace hdsim::regress {

/// A figure that has moved. It is empty on the side that lacks it.
struct Change {
  std::string figure;
  Cell before;
  Cell now;

  /// Of its old value; infinite unless both are numbers.
  [[nodiscard]] double share() const;
};

/// Which figures are compared, and how closely.
class Comparison {
 public:
  /// `only` has globs of the figures to compare, or none for all. Each of the `tolerances` is
  /// `[GLOB=]SHARE`, and the last with a glob that fits a figure counts, else the last without.
  /// Throws InputError.
  Comparison(std::vector<std::string> only, const std::vector<std::string>& tolerances);

  /// Throws InputError for a glob that fits no figure, since it would guard nothing.
  void require_figures_in(const TimingBaseline& baseline) const;
  [[nodiscard]] std::vector<Change> changes(const TimingFigures& before,
                                            const TimingFigures& now) const;

 private:
  [[nodiscard]] bool has_moved(const Change& change) const;

  std::vector<std::string> only_;
  double tolerance_ = 0;
  std::vector<std::pair<std::string, double>> own_tolerances_;
};

}  // namespace hdsim::regress
