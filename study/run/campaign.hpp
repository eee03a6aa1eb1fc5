#pragma once

#include <cstddef>
#include <deque>
#include <span>
#include <vector>

#include "faultsim/baseline.hpp"
#include "faultsim/trial_runner.hpp"
#include "study/config/point.hpp"
#include "study/run/workbench.hpp"
#include "study/store/records.hpp"

namespace hdsim::study {

/// A model on trial, with its fault-free answers.
struct Subject {
  explicit Subject(const PreparedModel& prepared)
      : model(prepared),
        baseline(prepared.trained->quantized, *prepared.queries, prepared.input->test_labels()) {}

  const PreparedModel& model;
  faultsim::Baseline baseline;
};

/// Whether a point's trials can be drawn together with those of other protections.
[[nodiscard]] bool shares_draws(const Point& point);

/// The fault trials at one voltage, by the engine that the point names.
class Campaign {
 public:
  /// Several points must all share draws, and differ only in their protection. The number of
  /// threads changes no result.
  Campaign(const Subject& subject, std::span<const Point> points, std::size_t threads);

  /// Runs trials until there are at least so many.
  void extend(std::size_t trials);
  /// Runs as many as the point asks for.
  void complete();

  /// A record a point.
  [[nodiscard]] const std::vector<TrialsRecord>& records() const { return records_; }

 private:
  void add_runner();
  void run_directly(std::uint64_t first, std::size_t count);
  void run_on_platform(std::uint64_t first, std::size_t count);

  const Subject& subject_;
  Point point_;
  std::vector<faultsim::ProtectionConfig> protections_;
  std::size_t threads_;
  std::deque<faultsim::TrialRunner> runners_;  ///< One for each thread that has had work.
  std::vector<TrialsRecord> records_;
};

}  // namespace hdsim::study
