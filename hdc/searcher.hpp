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
  /// Write each query's dot product with each row of digits.
  void multiply_binary(std::span<const HypervectorView> queries,
                       std::span<std::int64_t> dots) const;
  void multiply_integer(std::span<const HypervectorView> queries,
                        std::span<std::int64_t> dots) const;

  std::size_t dimensions_;
  unsigned query_bits_;
  bool by_hamming_;
  std::vector<UInt128> norms_;
  std::vector<std::int64_t> bias_;
  Matrix<std::uint64_t> signs_;  // For a one-bit model and binary queries.
  // Otherwise a class is `digits_` rows of signed digits: bytes for binary queries, else wider
  // ones.
  unsigned digit_bits_;
  std::size_t digits_ = 0;
  kernels::ByteMatrix byte_rows_;
  std::vector<std::int64_t> byte_sums_;
  kernels::AlignedVector<std::int16_t> short_rows_;
};

/// The share of the predictions that equal their labels.
[[nodiscard]] double accuracy(std::span<const Label> predictions, std::span<const Label> labels);

}  // namespace hdsim::hdc
