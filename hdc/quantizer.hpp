#pragma once

#include <span>

#include "core/matrix.hpp"
#include "hdc/config.hpp"
#include "hdc/words.hpp"

namespace hdsim::hdc {

/// Maps the integer model's words to stored ones: divides, rounds and saturates. One bit takes the
/// sign, with 0 as +1.
struct Quantizer {
  unsigned bits = max_word_bits;
  double divisor = 1;
  Similarity similarity = Similarity::Cosine;

  /// Chooses the divisor for a freshly bundled model.
  [[nodiscard]] static Quantizer fit(const QuantizerConfig& config, const Matrix<Word>& integer);

  void apply(std::span<const Word> integer, std::span<Word> stored) const;
  [[nodiscard]] Model apply(const Matrix<Word>& integer) const;

  bool operator==(const Quantizer&) const = default;
};

/// Whether the stored model is the integer model itself. A correction then shows at once, and
/// hardware has nothing to requantize.
[[nodiscard]] constexpr bool is_one_memory(const QuantizerConfig& config) {
  return config.bits == max_word_bits && config.kind != QuantizerKind::Fill;
}

}  // namespace hdsim::hdc
