#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/samples.hpp"
#include "hdc/hypervectors.hpp"
#include "hdc/kernels/byte_products.hpp"
#include "hdc/score.hpp"
#include "hdc/words.hpp"

namespace hdsim::hdc {

/// Scores queries against a fault-free model, many at a time and exactly.
/// It keeps its own copy of the words, in the narrowest lanes that hold them.
class Searcher {
 public:
  /// Queries will have `query_bits` bits an element. Throws `InputError` past
  /// `max_exact_dimensions`.
  Searcher(const Model& model, unsigned query_bits);

  /// Follows a change to the `changed` classes of `model`.
  void update(const Model& model, std::span<const Label> changed);

  /// A row a query, a column a class.
  [[nodiscard]] Matrix<Score> scores(std::span<const HypervectorView> queries) const;
  [[nodiscard]] Matrix<Score> scores(const Hypervectors& queries) const;

  [[nodiscard]] std::vector<Label> predict(const Hypervectors& queries) const;

 private:
  /// False if a word has more digits than there is room for.
  bool store(const Model& model, Label label);
  void rebuild(const Model& model);
  void score_by_hamming(std::span<const HypervectorView> queries, std::span<Score> scores) const;
  void score_by_digits(std::span<const HypervectorView> queries, std::span<Score> scores) const;

  std::size_t dimensions_;
  unsigned query_bits_;
  bool by_hamming_;
  std::vector<UInt128> norms_;
  std::vector<std::int64_t> sums_;
  std::vector<std::int64_t> bias_;
  Matrix<std::uint64_t> signs_;  // For a one-bit model and binary queries.
  std::size_t digits_ = 0;       // Otherwise, a class is this many rows of signed base-256 digits.
  kernels::ByteMatrix digit_rows_;
};

/// The share of the predictions that equal their labels.
[[nodiscard]] double accuracy(std::span<const Label> predictions, std::span<const Label> labels);

}  // namespace hdsim::hdc
