#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/samples.hpp"
#include "hdc/byte_matrix.hpp"
#include "hdc/hypervectors.hpp"
#include "hdc/score.hpp"
#include "hdc/words.hpp"

namespace hdsim::hdc {

/// Scores queries against a fault-free model, many at a time and exactly as `score_packed` does.
/// It keeps its own copy of the words, in the narrowest lanes that hold them.
class Searcher {
 public:
  explicit Searcher(const Model& model);

  /// Follows a change to the `changed` classes of `model`.
  void update(const Model& model, std::span<const Label> changed);

  /// A row a query, a column a class.
  [[nodiscard]] Matrix<Score> scores(std::span<const HypervectorView> queries) const;
  [[nodiscard]] Matrix<Score> scores(const Hypervectors& queries) const;

  [[nodiscard]] std::vector<Label> predict(const Hypervectors& queries) const;

 private:
  std::vector<UInt128> norms_;
};

/// The share of the predictions that equal their labels.
[[nodiscard]] double accuracy(std::span<const Label> predictions, std::span<const Label> labels);

}  // namespace hdsim::hdc
