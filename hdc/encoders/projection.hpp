#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "core/random.hpp"
#include "core/samples.hpp"
#include "hdc/encoder.hpp"

namespace hdsim::hdc {

/// What sets one kind of encoder apart: how it sums features into every dimension, and at what
/// cost. Samples lie end to end, and each one's output covers `kernels::padded(dimensions())`.
class Projection {
 public:
  Projection(const EncoderConfig& config, std::size_t features)
      : features_(features), dimensions_(config.dimensions), feature_bits_(config.feature_bits) {}
  Projection(const Projection&) = delete;
  Projection& operator=(const Projection&) = delete;
  virtual ~Projection() = default;

  [[nodiscard]] std::size_t features() const { return features_; }
  [[nodiscard]] std::size_t dimensions() const { return dimensions_; }

  virtual void sums(std::span<const Feature> samples, std::int32_t* sums) const = 0;
  /// A bit a sum, set if it is not negative. Worth overriding where storing the sums costs much.
  virtual void signs(std::span<const Feature> samples, std::uint64_t* signs) const;

  [[nodiscard]] virtual EncoderWork work(std::span<const Dimension> kept) const = 0;
  [[nodiscard]] virtual EncoderTables tables() const = 0;
  [[nodiscard]] virtual std::unique_ptr<const ItemMemory> item_memory(
      std::span<const Dimension> kept) const = 0;

 protected:
  [[nodiscard]] unsigned feature_bits() const { return feature_bits_; }
  /// The width of a sum of so many features.
  [[nodiscard]] unsigned sum_bits(std::uint64_t terms) const;

 private:
  std::size_t features_;
  std::size_t dimensions_;
  unsigned feature_bits_;
};

/// Related kinds of projection: the terms of a dimension, and the two ways to get one.
struct Family {
  std::size_t (*terms)(const EncoderConfig& config, std::size_t features);
  std::unique_ptr<Projection> (*draw)(const EncoderConfig& config, std::size_t features,
                                      RandomStream& random);
  /// Completes `config`, which has its kind and dimensions, with what the tables say.
  std::unique_ptr<Projection> (*read)(EncoderConfig& config, std::size_t features,
                                      const EncoderTables& tables);
};

/// The table `name`, with any number of rows or columns where that is given as 0. Throws
/// std::invalid_argument if it is missing, has another shape, or has a zero that it may not.
[[nodiscard]] const Matrix<std::int8_t>& require_table(const EncoderTables& tables,
                                                       std::string_view name, std::size_t rows,
                                                       std::size_t columns, bool has_zeros = false);

/// The width of a two's complement word that holds -`magnitude` to `magnitude`.
[[nodiscard]] unsigned signed_bits(std::uint64_t magnitude);

/// Fills `signs` with -1 and +1, evenly.
void draw_signs(RandomStream& random, std::span<std::int8_t> signs);

}  // namespace hdsim::hdc
