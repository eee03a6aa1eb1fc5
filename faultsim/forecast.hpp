#pragma once

#include <vector>

#include "faultsim/baseline.hpp"
#include "faultsim/layout.hpp"

namespace hdsim::faultsim {

/// Guesses what flips in the classes cost, without drawing any, to tell a search where to look.
///
/// A word as read is a sum of independent bit terms, so a class's faulty score has a mean and a
/// variance in closed form. It is taken to be normal. The baseline must outlive the forecast.
class Forecast {
 public:
  Forecast(const Baseline& baseline, const ProtectionConfig& protection);

  /// The accuracy that is lost at a bit error rate.
  [[nodiscard]] double loss(double rate) const;

 private:
  /// Sums over a class's words.
  struct ClassSums {
    double squares = 0;
    double magnitude_bits = 0;  // Of the squared weights of the bits that differ from the sign.
  };
  /// The words as read: their mean over the stored ones, and the sum of their variances.
  struct Moments {
    double gain = 1;
    double variance = 0;
  };

  [[nodiscard]] Moments moments(const ClassSums& sums, double rate) const;

  const Baseline& baseline_;
  ProtectionConfig protection_;
  Layout layout_;
  std::vector<ClassSums> classes_;
  std::vector<double> mean_squares_;  // Of each query's elements.
};

}  // namespace hdsim::faultsim
