#pragma once

#include <iosfwd>
#include <map>
#include <optional>

#include "study/results/results.hpp"

namespace hdsim::study {

/// The mean counts of one pair of a class and an answer, in a pass over the test rows.
struct AnswerCounts {
  double clean = 0;
  double faulty = 0;
};

/// By class and answer, the pairs that occurred at a point.
[[nodiscard]] std::map<std::pair<Label, Label>, AnswerCounts> confusion_of(
    const PointResult& point);

/// That of a point's seeds together; none unless the study asks for it.
[[nodiscard]] std::optional<faultsim::Vulnerability> vulnerability_of(const PointResult& point);

/// A row for each class and bit of each point that has such figures.
void write_vulnerability_csv(std::ostream& stream, const Results& results);

/// A row for each seed of each point.
void write_replicates_csv(std::ostream& stream, const Results& results);

/// A row for each class of each feasible point.
void write_classes_csv(std::ostream& stream, const Results& results);

/// A row for each answer that a class got from the design that the decision names.
void write_confusion_csv(std::ostream& stream, const Results& results);

}  // namespace hdsim::study
