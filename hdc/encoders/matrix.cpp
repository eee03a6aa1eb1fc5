#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "hdc/encoders/projection.hpp"
#include "hdc/kernels/byte_products.hpp"

namespace hdsim::hdc {
namespace {

std::size_t terms_a_dimension(const EncoderConfig& config, std::size_t features) {
  if (config.kind == EncoderKind::Dense) {
    return features;
  }
  const auto nearest =
      static_cast<std::size_t>(std::llround(config.density * static_cast<double>(features)));
  return std::clamp<std::size_t>(nearest, 1, features);
}

/// The terms of one dimension after another. A sparse term has its feature's index above its sign,
/// and an index past the last feature reads 0.
class MatrixItems final : public ItemMemory {
 public:
  MatrixItems(const kernels::ByteMatrix& weights, std::span<const Dimension> kept,
              std::size_t features, std::size_t terms, unsigned index_bits)
      : ItemMemory(1 + index_bits), terms_(terms) {
    for (const Dimension dimension : kept) {
      const std::size_t first = entries();
      for (std::size_t feature = 0; feature < features; ++feature) {
        if (const std::int8_t weight = weights.at(dimension, feature); weight != 0) {
          append(weight, feature);
        }
      }
      used_terms_.push_back(entries() - first);
      while (entries() < first + terms) {
        append(0);
      }
    }
  }

  [[nodiscard]] std::uint64_t entry_of(std::size_t dimension, std::size_t term) const override {
    return dimension * terms_ + term;
  }

  void disturb(std::span<const Feature> sample, std::span<const std::uint64_t> wrong,
               std::span<std::int32_t> sums) const override {
    for (auto bit = wrong.begin(); bit != wrong.end();) {
      const std::uint64_t index = *bit / entry_bits();
      std::uint64_t read = entry(index);
      for (; bit != wrong.end() && *bit / entry_bits() == index; ++bit) {
        read ^= std::uint64_t{1} << (*bit % entry_bits());
      }
      const auto product = [&](std::uint64_t term) {
        const std::uint64_t feature = entry_bits() > 1 ? term >> 1 : index % terms_;
        return feature < sample.size() ? sign_of(term) * sample[feature] : 0;
      };
      if (index % terms_ < used_terms_[index / terms_]) {
        sums[index / terms_] += product(read) - product(entry(index));
      }
    }
  }

 private:
  std::size_t terms_;
  std::vector<std::size_t> used_terms_;  // Fewer only in an imported matrix.
};

/// Random projection. A sparse matrix is multiplied with its zeros in place: on a CPU that is
/// faster than gathering the features.
class MatrixProjection final : public Projection {
 public:
  /// Its weights are all 0 at first.
  MatrixProjection(const EncoderConfig& config, std::size_t features)
      : Projection(config, features),
        sparse_(config.kind == EncoderKind::Sparse),
        terms_(terms_a_dimension(config, features)),
        weights_(config.dimensions, features) {}

  void set_row(std::size_t dimension, std::span<const std::int8_t> weights) {
    // The bias takes the features' offset out of the sum.
    const std::int32_t total = std::accumulate(weights.begin(), weights.end(), 0);
    weights_.set_row(dimension, weights, -kernels::feature_offset * total);
  }

  void sums(std::span<const Feature> samples, std::int32_t* sums) const override {
    const std::size_t columns = features();
    const std::size_t count = samples.size() / columns;
    kernels::AlignedVector<std::uint8_t> inputs(count * kernels::padded(columns));
    for (std::size_t sample = 0; sample < count; ++sample) {
      kernels::offset_features(samples.subspan(sample * columns, columns),
                               &inputs[sample * kernels::padded(columns)]);
    }
    weights_.multiply(inputs, sums);
  }

  [[nodiscard]] EncoderWork work(std::span<const Dimension> kept) const override {
    const std::uint64_t terms = kept.size() * terms_;
    return {.terms = terms,
            .term_bits = feature_bits(),
            .sum_bits = sum_bits(terms_),
            .regular_feature_reads = sparse_ ? 0 : terms,
            .irregular_feature_reads = sparse_ ? terms : 0,
            .regular_item_bits = terms * (1 + index_bits()),
            .storage_bits = terms * (1 + index_bits())};
  }

  [[nodiscard]] EncoderTables tables() const override {
    Matrix<std::int8_t> weights(dimensions(), features());
    for (std::size_t dimension = 0; dimension < dimensions(); ++dimension) {
      for (std::size_t feature = 0; feature < features(); ++feature) {
        weights.row(dimension)[feature] = weights_.at(dimension, feature);
      }
    }
    return {{"projection", std::move(weights)}};
  }

  [[nodiscard]] std::unique_ptr<const ItemMemory> item_memory(
      std::span<const Dimension> kept) const override {
    return std::make_unique<MatrixItems>(weights_, kept, features(), terms_, index_bits());
  }

 private:
  [[nodiscard]] unsigned index_bits() const {
    return sparse_ ? static_cast<unsigned>(std::bit_width(features() - 1)) : 0;
  }

  bool sparse_;
  std::size_t terms_;
  kernels::ByteMatrix weights_;
};

std::unique_ptr<Projection> draw_matrix(const EncoderConfig& config, std::size_t features,
                                        RandomStream& random) {
  auto projection = std::make_unique<MatrixProjection>(config, features);
  std::vector<std::size_t> positions(features);
  std::iota(positions.begin(), positions.end(), 0);
  std::vector<std::int8_t> signs(terms_a_dimension(config, features));
  std::vector<std::int8_t> row(features);
  for (std::size_t dimension = 0; dimension < config.dimensions; ++dimension) {
    draw_signs(random, signs);
    std::fill(row.begin(), row.end(), 0);
    for (std::size_t term = 0; term < signs.size(); ++term) {
      if (config.kind == EncoderKind::Sparse) {
        std::swap(positions[term], positions[term + random.below(features - term)]);
      }
      row[positions[term]] = signs[term];
    }
    projection->set_row(dimension, row);
  }
  return projection;
}

std::unique_ptr<Projection> read_matrix(EncoderConfig& config, std::size_t features,
                                        const EncoderTables& tables) {
  const Matrix<std::int8_t>& weights = require_table(tables, "projection", config.dimensions,
                                                     features, config.kind == EncoderKind::Sparse);
  // The hardware has as many terms for every dimension as the fullest needs.
  config.density = 0;
  for (std::size_t dimension = 0; dimension < config.dimensions; ++dimension) {
    const auto zeros = static_cast<double>(std::ranges::count(weights.row(dimension), 0));
    config.density = std::max(config.density, 1 - zeros / static_cast<double>(features));
  }
  auto projection = std::make_unique<MatrixProjection>(config, features);
  for (std::size_t dimension = 0; dimension < config.dimensions; ++dimension) {
    projection->set_row(dimension, weights.row(dimension));
  }
  return projection;
}

}  // namespace

extern const Family matrix_family{terms_a_dimension, draw_matrix, read_matrix};

}  // namespace hdsim::hdc
