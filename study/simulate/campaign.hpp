#pragma once

#include <span>
#include <vector>

#include "faultsim/query_path.hpp"
#include "study/simulate/platform_run.hpp"

namespace hdsim::study {

/// A model on trial, with its fault-free answers to the test rows or to the validation rows.
struct Subject {
  Subject(const PreparedModel& prepared, const hdc::Hypervectors& queries,
          std::span<const Label> labels, const Matrix<Feature>* samples)
      : model(prepared),
        features(samples),
        baseline(prepared.trained->quantized, queries, labels),
        confusion(labels, baseline.predictions) {}

  /// The memories that fail at a point, in the banks that its platform has.
  [[nodiscard]] faultsim::Sites sites(const Point& point) const;

  const PreparedModel& model;
  const Matrix<Feature>* features;  ///< Null if the queries are known only encoded.
  faultsim::Baseline baseline;
  faultsim::Confusion confusion;
};

/// The fault trials at one voltage. Each engine has a kind of its own.
class Campaign {
 public:
  virtual ~Campaign() = default;

  /// Runs trials until there are at least so many.
  void extend(std::size_t trials);
  /// Runs as many as the point asks for.
  void complete();
  /// A record a point.
  [[nodiscard]] const std::vector<TrialsRecord>& records() const { return records_; }

 protected:
  Campaign(const Subject& subject, std::span<const Point> points)
      : subject_(subject), point_(points.front()), records_(points.size()) {}

  /// Adds to each record the trials from `first` on: at least one, and up to `count`.
  virtual void run(std::uint64_t first, std::size_t count) = 0;
  void add_trial(std::size_t record, const faultsim::TrialOutcome& outcome,
                 std::span<const Label> predictions);

  const Subject& subject_;
  Point point_;
  std::vector<TrialsRecord> records_;
};

}  // namespace hdsim::study
