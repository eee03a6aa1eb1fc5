#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/integers.hpp"
#include "core/matrix.hpp"
#include "core/samples.hpp"
#include "hdc/config.hpp"
#include "hdc/hypervectors.hpp"
#include "hdc/item_memory.hpp"

namespace hdsim::hdc {

/// How an encoder goes through its sums in order, a group of neighbours at a time.
struct Walk {
  std::uint64_t places = 0;        ///< The sums that it forms, with any that it does not keep.
  std::uint64_t terms = 1;         ///< That each of them takes in,
  std::uint64_t most_at_once = 1;  ///< and how many of those can come in one cycle.
  std::uint64_t lanes_a_term = 1;
  std::uint64_t lead = 0;  ///< The terms that come before the first sum is whole.
  std::uint64_t run = 0;  ///< If so many places in a row share their features, no group has others.

  bool operator==(const Walk&) const = default;
};

/// What hardware must do to encode one sample into the kept dimensions.
struct EncoderWork {
  std::uint64_t terms = 0;   ///< Additions and subtractions.
  unsigned term_bits = 0;    ///< A feature's width, or 0 where a term is a product of two signs.
  unsigned sum_bits = 0;     ///< The width of a dimension's sum.
  unsigned offset_bits = 0;  ///< That of the negated threshold from which it starts, if it has one.
  std::uint64_t regular_feature_reads = 0;    ///< Features read in a fixed order.
  std::uint64_t irregular_feature_reads = 0;  ///< Features read at a stored index.
  std::uint64_t regular_item_bits = 0;    ///< Item memory read in order: signs, indices and IDs.
  std::uint64_t irregular_item_bits = 0;  ///< Item memory read at a feature's value: levels.
  std::uint64_t storage_bits = 0;         ///< The size of the item memory.
  /// The part of it, read in order, that steers the encoder and is in no `ItemMemory`.
  std::uint64_t control_bits = 0;
  std::optional<Walk> walk{};  ///< Without one, any lane can take any term.

  [[nodiscard]] unsigned accumulator_bits() const { return sum_bits + (offset_bits > 0 ? 1 : 0); }
  bool operator==(const EncoderWork&) const = default;
};

/// The random tables of an encoder, by name. Their entries are -1, 0 or +1.
using EncoderTables = std::map<std::string, Matrix<std::int8_t>, std::less<>>;

/// The width of an element that this encoder gives for `features` features; 1 if it is binary.
[[nodiscard]] unsigned encoded_bits(const EncoderConfig& config, std::size_t features);

/// Why no encoder of this config reads so many features, if none does.
[[nodiscard]] std::optional<std::string> misfit(const EncoderConfig& config, std::size_t features);

/// The most features that one dimension of this encoder sums.
[[nodiscard]] std::size_t most_terms(const EncoderConfig& config, std::size_t features);

class Projection;

/// Turns samples into hypervectors. It never changes, so threads may share it; copies are cheap.
class Encoder {
 public:
  Encoder(const EncoderConfig& config, std::size_t features, std::uint64_t seed);
  /// The encoder whose `tables()` these are. They decide its window, density, levels and spread.
  /// Throws std::invalid_argument if they are no such encoder's.
  [[nodiscard]] static Encoder from_tables(EncoderConfig config, std::size_t features,
                                           const EncoderTables& tables);

  /// A binary encoder whose element is +1 where its sum is at least its threshold, in place of 0.
  [[nodiscard]] Encoder with_thresholds(std::span<const std::int32_t> thresholds) const;
  /// One whose thresholds are the means of its sums over these samples.
  [[nodiscard]] Encoder centred_on(const Matrix<Feature>& samples) const;

  /// An encoder that gives only the `kept` dimensions of this one, which are in rising order.
  [[nodiscard]] Encoder restricted_to(std::span<const Dimension> kept) const;

  [[nodiscard]] const EncoderConfig& config() const { return config_; }
  [[nodiscard]] std::size_t features() const { return features_; }
  /// Which of `config().dimensions` it gives: all, unless it was restricted.
  [[nodiscard]] std::span<const Dimension> kept() const { return kept_; }
  [[nodiscard]] std::size_t dimensions() const { return kept_.size(); }
  [[nodiscard]] unsigned bits() const { return encoded_bits(config_, features_); }
  /// One for each kept dimension, or none.
  [[nodiscard]] std::span<const std::int32_t> thresholds() const { return thresholds_; }
  /// The size of what `pack_sample` makes of a sample.
  [[nodiscard]] std::size_t sample_bytes() const {
    return ceil_div(features_ * config_.feature_bits, 8);
  }

  /// Encodes one sample, or several that lie end to end, into the rows from `first_row` of a set
  /// that has this encoder's `dimensions()` and `bits()`.
  void encode(std::span<const Feature> samples, Hypervectors& encoded, std::size_t first_row) const;
  [[nodiscard]] Hypervectors encode(const Matrix<Feature>& samples) const;

  /// Each sample's sums less their thresholds, before their sign is taken or they saturate.
  [[nodiscard]] Matrix<std::int32_t> sums(std::span<const Feature> samples) const;

  [[nodiscard]] EncoderWork work() const;
  /// With `config()`, `kept()` and `thresholds()`, all that a reader needs to encode.
  [[nodiscard]] EncoderTables tables() const;
  [[nodiscard]] std::unique_ptr<const ItemMemory> item_memory() const;

 private:
  Encoder(const EncoderConfig& config, std::shared_ptr<const Projection> projection);

  EncoderConfig config_;
  std::size_t features_;
  std::vector<Dimension> kept_;
  std::vector<std::int32_t> thresholds_;
  std::shared_ptr<const Projection> projection_;
};

}  // namespace hdsim::hdc
