#pragma once

#include <cstddef>
#include <optional>

#include "core/named.hpp"
#include "core/samples.hpp"

namespace hdsim::hdc {

inline constexpr unsigned max_word_bits = 32;
inline constexpr unsigned max_encoded_bits = 16;

enum class EncoderKind { IdLevel, Dense, Sparse, Locality, Banded, Patch };

constexpr auto names(EncoderKind) {
  return in_order<EncoderKind>("id-level", "dense", "sparse", "locality", "banded", "patch");
}

/// Whether a dimension reads neighbouring features, as many as `EncoderConfig::window` says.
[[nodiscard]] constexpr bool has_window(EncoderKind kind) {
  return kind == EncoderKind::Locality || kind == EncoderKind::Banded || kind == EncoderKind::Patch;
}

struct EncoderConfig {
  EncoderKind kind = EncoderKind::Locality;
  std::size_t dimensions = 4000;
  std::size_t window = 12;   ///< Features a dimension, or the side of a patch.
  double density = 0.05;     ///< Sparse: the share of the features that a dimension reads.
  std::size_t levels = 100;  ///< ID-level: 2 to 256.
  bool binarize = false;     ///< ID-level; the other encoders are always binary.
  /// Integer ID-level: 2 to 16 bits, saturating. Without a value, wide enough never to saturate.
  std::optional<unsigned> encoded_bits{};
  /// Locality and banded, with fewer dimensions than features: the windows start evenly over all
  /// features. Otherwise they slide by one, as an imported encoder's may, and miss the last.
  bool spread = true;
  unsigned feature_bits = max_feature_bits;
  std::size_t image_columns = 0;  ///< Patch: the features in a row of the image.
  bool has_thresholds = false;  ///< Binary: each dimension stores one, which is 0 until it is set.

  bool operator==(const EncoderConfig&) const = default;
};

enum class QuantizerKind {
  Clip,   ///< Saturates.
  Scale,  ///< First divides a model that does not fit.
  Fill,   ///< Also stretches a model that fits over the whole range.
};

constexpr auto names(QuantizerKind) { return in_order<QuantizerKind>("clip", "scale", "fill"); }

enum class Similarity { Cosine, Dot };

constexpr auto names(Similarity) { return in_order<Similarity>("cosine", "dot"); }

/// Whether a score depends on its class's norm. One-bit classes all have the same.
[[nodiscard]] constexpr bool has_norms(Similarity similarity, unsigned word_bits) {
  return similarity == Similarity::Cosine && word_bits > 1;
}

struct QuantizerConfig {
  QuantizerKind kind = QuantizerKind::Scale;
  unsigned bits = 8;                           ///< Stored bits a word, 1 to 32.
  Similarity similarity = Similarity::Cosine;  ///< By which the stored words are searched.

  bool operator==(const QuantizerConfig&) const = default;
};

enum class KeptEpoch {
  Best,  ///< By a second pass over the samples in each epoch.
  Last,  ///< As in ReHD.
};

constexpr auto names(KeptEpoch) { return in_order<KeptEpoch>("best", "last"); }

struct TrainingConfig {
  std::size_t epochs = 20;  ///< The most passes of retraining; 0 only bundles.
  std::size_t batch = 64;   ///< Samples between refreshes of the quantized model.
  double margin = 0;        ///< Also correct a sample that wins by less than this, in cosine.
  KeptEpoch keep = KeptEpoch::Best;

  bool operator==(const TrainingConfig&) const = default;
};

enum class PruneMetric { Abs, Variance, Greedy };

constexpr auto names(PruneMetric) { return in_order<PruneMetric>("abs", "variance", "greedy"); }

struct PruneConfig {
  PruneMetric metric = PruneMetric::Greedy;
  double fraction = 0;  ///< The share of the dimensions to drop, below 1.

  bool operator==(const PruneConfig&) const = default;
};

/// Everything that decides which model a data set and a seed give.
struct ModelConfig {
  EncoderConfig encoder;
  QuantizerConfig quantizer;
  TrainingConfig training;
  PruneConfig prune;

  bool operator==(const ModelConfig&) const = default;
};

}  // namespace hdsim::hdc
