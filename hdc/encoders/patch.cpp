#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>
#include <utility>
#include <vector>

#include "hdc/encoders/projection.hpp"
#include "hdc/kernels/aligned.hpp"

namespace hdsim::hdc {
namespace {

/// Which pixels each dimension reads. The dimensions are dealt evenly to the corners, row by row.
class PatchGrid {
 public:
  PatchGrid(const EncoderConfig& config, std::size_t features)
      : dimensions_(config.dimensions),
        columns_(config.image_columns),
        corners_a_row_(columns_ - config.window + 1),
        corners_(corners_a_row_ * (features / columns_ - config.window + 1)) {
    for (std::size_t term = 0; term < config.window * config.window; ++term) {
      offsets_.push_back(term / config.window * columns_ + term % config.window);
    }
  }

  /// From a patch's first pixel to each of its terms.
  [[nodiscard]] std::span<const std::size_t> offsets() const { return offsets_; }
  [[nodiscard]] std::size_t first_pixel(std::size_t d) const {
    return corner(d) / corners_a_row_ * columns_ + corner(d) % corners_a_row_;
  }

  /// Hardware gives every corner as many places as the fullest has dimensions.
  [[nodiscard]] std::size_t run() const { return ceil_div(dimensions_, corners_); }
  [[nodiscard]] std::size_t places() const { return corners_ * run(); }
  [[nodiscard]] std::size_t place(std::size_t d) const {
    return corner(d) * run() + d - ceil_div(corner(d) * dimensions_, corners_);
  }

 private:
  [[nodiscard]] std::size_t corner(std::size_t d) const { return d * corners_ / dimensions_; }

  std::size_t dimensions_;
  std::size_t columns_;
  std::size_t corners_a_row_;
  std::size_t corners_;
  std::vector<std::size_t> offsets_;
};

/// The signs of one kept dimension after another.
class PatchItems final : public ItemMemory {
 public:
  PatchItems(PatchGrid grid, const Matrix<std::int8_t>& signs, std::span<const Dimension> kept)
      : grid_(std::move(grid)), kept_(kept.begin(), kept.end()) {
    for (const Dimension d : kept) {
      for (const std::int8_t sign : signs.row(d)) {
        append(sign);
      }
    }
  }

  [[nodiscard]] std::size_t place_of(std::size_t dimension) const override {
    return grid_.place(kept_[dimension]);
  }
  [[nodiscard]] std::uint64_t entry_of(std::size_t dimension, std::size_t term) const override {
    return dimension * grid_.offsets().size() + term;
  }

  void disturb(std::span<const Feature> sample, std::span<const std::uint64_t> wrong,
               std::span<std::int32_t> sums) const override {
    const std::span<const std::size_t> offsets = grid_.offsets();
    for (const std::uint64_t bit : wrong) {
      const std::size_t dimension = bit / offsets.size();
      sums[dimension] -=
          2 * sign_of(entry(bit)) *
          sample[grid_.first_pixel(kept_[dimension]) + offsets[bit % offsets.size()]];
    }
  }

 private:
  PatchGrid grid_;
  std::vector<Dimension> kept_;
};

/// Each dimension sums a square of an image's pixels, with signs of its own.
class PatchProjection final : public Projection {
 public:
  PatchProjection(const EncoderConfig& config, std::size_t features, Matrix<std::int8_t> signs)
      : Projection(config, features), grid_(config, features), signs_(std::move(signs)) {}

  // A lane takes a sample, and a sign picks a pixel's row or its negative's, so nothing branches.
  void sums(std::span<const Feature> samples, std::int32_t* sums) const override {
    using Lanes = std::array<std::int32_t, 16>;
    const std::span<const std::size_t> offsets = grid_.offsets();
    const std::size_t total = samples.size() / features();
    std::vector<Lanes> pixels(2 * features());
    for (std::size_t first = 0; first < total; first += Lanes().size()) {
      const std::size_t count = std::min(Lanes().size(), total - first);
      for (std::size_t lane = 0; lane < count; ++lane) {
        for (std::size_t pixel = 0; pixel < features(); ++pixel) {
          pixels[2 * pixel + 1][lane] = -samples[(first + lane) * features() + pixel];
          pixels[2 * pixel][lane] = -pixels[2 * pixel + 1][lane];
        }
      }
      for (std::size_t d = 0; d < dimensions(); ++d) {
        const Lanes* patch = &pixels[2 * grid_.first_pixel(d)];
        Lanes sum{};
        for (std::size_t term = 0; const std::int8_t sign : signs_.row(d)) {
          const Lanes& product = patch[2 * offsets[term++] + (sign < 0 ? 1 : 0)];
#pragma GCC unroll 16
          for (std::size_t lane = 0; lane < sum.size(); ++lane) {
            sum[lane] += product[lane];
          }
        }
        for (std::size_t lane = 0; lane < count; ++lane) {
          sums[(first + lane) * kernels::padded(dimensions()) + d] = sum[lane];
        }
      }
    }
  }

  [[nodiscard]] EncoderWork work(std::span<const Dimension> kept) const override {
    const std::uint64_t terms = signs_.columns();
    const std::uint64_t places = grid_.places();
    const std::uint64_t stops = kept.size() < places ? places : 0;
    return {
        .terms = terms * kept.size(),
        .term_bits = feature_bits(),
        .sum_bits = sum_bits(terms),
        .regular_feature_reads = terms * places / grid_.run(),
        .regular_item_bits = terms * places + stops,
        .storage_bits = terms * places + stops,
        .control_bits = stops,
        .walk = Walk{.places = places, .terms = terms, .most_at_once = terms, .run = grid_.run()}};
  }

  [[nodiscard]] EncoderTables tables() const override {
    Matrix<std::int8_t> weights(dimensions(), features());
    for (std::size_t d = 0; d < dimensions(); ++d) {
      for (std::size_t term = 0; term < signs_.columns(); ++term) {
        weights.row(d)[grid_.first_pixel(d) + grid_.offsets()[term]] = signs_.row(d)[term];
      }
    }
    return {{"signs", signs_}, {"projection", std::move(weights)}};
  }

  [[nodiscard]] std::unique_ptr<const ItemMemory> item_memory(
      std::span<const Dimension> kept) const override {
    return std::make_unique<PatchItems>(grid_, signs_, kept);
  }

 private:
  PatchGrid grid_;
  Matrix<std::int8_t> signs_;
};

std::size_t patch_terms(const EncoderConfig& config, std::size_t /*features*/) {
  return config.window * config.window;
}

std::unique_ptr<Projection> draw_patch(const EncoderConfig& config, std::size_t features,
                                       RandomStream& random) {
  Matrix<std::int8_t> signs(config.dimensions, patch_terms(config, features));
  draw_signs(random, signs.values());
  return std::make_unique<PatchProjection>(config, features, std::move(signs));
}

std::unique_ptr<Projection> read_patch(EncoderConfig& config, std::size_t features,
                                       const EncoderTables& tables) {
  const Matrix<std::int8_t>& signs = require_table(tables, "signs", config.dimensions, 0);
  config.window = static_cast<std::size_t>(std::sqrt(signs.columns()));
  if (patch_terms(config, features) != signs.columns() || misfit(config, features)) {
    throw std::invalid_argument(
        "it needs the array shape, and a row of signs must be a square that fits it");
  }
  return std::make_unique<PatchProjection>(config, features, signs);
}

}  // namespace

extern const Family patch_family{patch_terms, draw_patch, read_patch};

}  // namespace hdsim::hdc
