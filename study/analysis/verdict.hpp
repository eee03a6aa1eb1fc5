#pragma once

#include <string>
#include <vector>

#include "study/analysis/decision.hpp"

namespace hdsim::study {

/// The decision in words, for the terminal and the report.
struct Verdict {
  std::string answer;  ///< One sentence.
  std::string detail;  ///< Its figures and how sure they are; may be empty.
  std::vector<std::string> remarks{};
};

[[nodiscard]] Verdict verdict(const Results& results, const Decision& decision);

}  // namespace hdsim::study
