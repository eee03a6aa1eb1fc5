#include <algorithm>
#include <array>
#include <numeric>
#include <stdexcept>

#include "hdc/encoders/projection.hpp"
#include "hdc/kernels/aligned.hpp"
#include "hdc/kernels/bitwise.hpp"

namespace hdsim::hdc {
namespace {

using Slabs = kernels::IdLevelSlabs;

/// Binary hypervectors in the layout of `IdLevelSlabs`, all -1 at first.
class SlabTable {
 public:
  SlabTable(std::size_t rows, std::size_t dimensions)
      : rows_(rows),
        dimensions_(dimensions),
        words_(ceil_div(dimensions, Slabs::slab_bits) * rows * Slabs::slab_words) {}

  [[nodiscard]] std::size_t rows() const { return rows_; }
  [[nodiscard]] const std::uint64_t* data() const { return words_.data(); }

  [[nodiscard]] std::int8_t at(std::size_t row, std::size_t d) const {
    return ((words_[index(row, d / 64)] >> (d % 64)) & 1U) != 0 ? 1 : -1;
  }

  void set_row(std::size_t row, std::span<const std::uint64_t> signs) {
    for (std::size_t word = 0; word < signs.size(); ++word) {
      words_[index(row, word)] = signs[word];
    }
  }

  void set_rows(const Matrix<std::int8_t>& signs) {
    for (std::size_t row = 0; row < signs.rows(); ++row) {
      for (std::size_t d = 0; d < dimensions_; ++d) {
        words_[index(row, d / 64)] |= static_cast<std::uint64_t>(signs.row(row)[d] > 0) << (d % 64);
      }
    }
  }

  [[nodiscard]] Matrix<std::int8_t> first_rows(std::size_t count) const {
    Matrix<std::int8_t> signs(count, dimensions_);
    for (std::size_t row = 0; row < count; ++row) {
      for (std::size_t d = 0; d < dimensions_; ++d) {
        signs.row(row)[d] = at(row, d);
      }
    }
    return signs;
  }

 private:
  [[nodiscard]] std::size_t index(std::size_t row, std::size_t word) const {
    return (word / Slabs::slab_words * rows_ + row) * Slabs::slab_words + word % Slabs::slab_words;
  }

  std::size_t rows_;
  std::size_t dimensions_;
  kernels::AlignedVector<std::uint64_t> words_;
};

std::size_t nearest_level(unsigned rank, unsigned feature_bits, std::size_t levels) {
  const std::size_t top = (1U << feature_bits) - 1;
  return (rank * (levels - 1) + top / 2) / top;
}

/// A row of the kept dimensions for each ID, and then for each level.
class IdLevelItems final : public ItemMemory {
 public:
  IdLevelItems(const SlabTable& ids, std::size_t features, const SlabTable& levels,
               std::size_t level_count, unsigned feature_bits, std::span<const Dimension> kept)
      : width_(kept.size()), level_count_(level_count), feature_bits_(feature_bits) {
    for (std::size_t row = 0; row < features + level_count; ++row) {
      for (const Dimension d : kept) {
        append(row < features ? ids.at(row, d) : levels.at(row - features, d));
      }
    }
  }

  [[nodiscard]] std::uint64_t entry_of(std::size_t dimension, std::size_t term) const override {
    return term * width_ + dimension;
  }

  void disturb(std::span<const Feature> sample, std::span<const std::uint64_t> wrong,
               std::span<std::int32_t> sums) const override {
    const std::span<const std::uint64_t> wrong_levels(
        std::ranges::lower_bound(wrong, sample.size() * width_), wrong.end());
    auto wrong_id = wrong.begin();
    for (std::size_t feature = 0; feature < sample.size(); ++feature) {
      const std::uint64_t id = feature * width_;
      const unsigned rank = rank_of_feature(sample[feature], feature_bits_);
      const std::uint64_t level =
          (sample.size() + nearest_level(rank, feature_bits_, level_count_)) * width_;
      auto wrong_level = std::ranges::lower_bound(wrong_levels, level);
      for (;;) {
        const std::uint64_t by_id = wrong_id != wrong.end() ? *wrong_id - id : width_;
        const std::uint64_t by_level =
            wrong_level != wrong_levels.end() ? *wrong_level - level : width_;
        const std::uint64_t d = std::min(by_id, by_level);
        if (d >= width_) {
          break;
        }
        // Two wrong factors make a right product.
        sums[d] -= by_id == by_level ? 0 : 2 * sign_of(entry(id + d)) * sign_of(entry(level + d));
        wrong_id += by_id == d ? 1 : 0;
        wrong_level += by_level == d ? 1 : 0;
      }
    }
  }

 private:
  std::size_t width_;
  std::size_t level_count_;
  unsigned feature_bits_;
};

/// Sums each feature's ID times the level of its value. The IDs are padded with blank rows, which
/// meet one blank level and so add nothing.
class IdLevelProjection final : public Projection {
 public:
  IdLevelProjection(const EncoderConfig& config, std::size_t features, RandomStream& random)
      : IdLevelProjection(config, features) {
    for (std::size_t feature = 0; feature < features; ++feature) {
      ids_.set_row(feature, draw_vector(random));
    }
    draw_levels(random);
  }

  IdLevelProjection(const EncoderConfig& config, const Matrix<std::int8_t>& ids,
                    const Matrix<std::int8_t>& levels)
      : IdLevelProjection(config, ids.rows()) {
    ids_.set_rows(ids);
    levels_.set_rows(levels);
  }

  void sums(std::span<const Feature> samples, std::int32_t* sums) const override {
    const std::size_t count = samples.size() / features();
    const auto blank = static_cast<std::uint16_t>(level_count_ * Slabs::slab_words);
    std::vector<std::uint16_t> level_words(count * ids_.rows(), blank);
    for (std::size_t sample = 0; sample < count; ++sample) {
      for (std::size_t feature = 0; feature < features(); ++feature) {
        const unsigned rank =
            rank_of_feature(samples[sample * features() + feature], feature_bits());
        level_words[sample * ids_.rows() + feature] = level_word_of_rank_[rank];
      }
    }
    kernels::sum_id_level({.ids = ids_.data(),
                           .levels = levels_.data(),
                           .id_rows = ids_.rows(),
                           .level_rows = levels_.rows(),
                           .features = features(),
                           .padded_dimensions = kernels::padded(dimensions())},
                          level_words, sums);
  }

  [[nodiscard]] EncoderWork work(std::span<const Dimension> kept) const override {
    const std::uint64_t terms = kept.size() * features();
    return {.terms = terms,
            .sum_bits = signed_bits(features()),
            .regular_feature_reads = features(),
            .regular_item_bits = terms,
            .irregular_item_bits = terms,
            .storage_bits = kept.size() * (features() + level_count_),
            .walk = Walk{kept.size(), features()}};
  }

  [[nodiscard]] EncoderTables tables() const override {
    return {{"ids", ids_.first_rows(features())}, {"levels", levels_.first_rows(level_count_)}};
  }

  [[nodiscard]] std::unique_ptr<const ItemMemory> item_memory(
      std::span<const Dimension> kept) const override {
    return std::make_unique<IdLevelItems>(ids_, features(), levels_, level_count_, feature_bits(),
                                          kept);
  }

 private:
  IdLevelProjection(const EncoderConfig& config, std::size_t features)
      : Projection(config, features),
        level_count_(config.levels),
        ids_(ceil_div(features, Slabs::feature_group) * Slabs::feature_group, config.dimensions),
        levels_(config.levels + 1, config.dimensions) {
    for (unsigned rank = 0; rank < 1U << feature_bits(); ++rank) {
      level_word_of_rank_[rank] = static_cast<std::uint16_t>(
          nearest_level(rank, feature_bits(), level_count_) * Slabs::slab_words);
    }
  }

  [[nodiscard]] std::vector<std::uint64_t> draw_vector(RandomStream& random) const {
    std::vector<std::uint64_t> signs(ceil_div(dimensions(), 64));
    for (std::uint64_t& word : signs) {
      word = random.next();
    }
    return signs;
  }

  /// Each level flips fresh positions of the one before, so that the two ends are orthogonal.
  void draw_levels(RandomStream& random) {
    std::vector<std::uint64_t> signs = draw_vector(random);
    std::vector<Dimension> order(dimensions());
    std::iota(order.begin(), order.end(), 0);
    random.shuffle(std::span{order});
    std::size_t flipped = 0;
    for (std::size_t level = 0; level < level_count_; ++level) {
      for (; flipped < level * dimensions() / (2 * (level_count_ - 1)); ++flipped) {
        signs[order[flipped] / 64] ^= std::uint64_t{1} << (order[flipped] % 64);
      }
      levels_.set_row(level, signs);
    }
  }

  std::size_t level_count_;
  SlabTable ids_;
  SlabTable levels_;
  std::array<std::uint16_t, 1U << max_feature_bits> level_word_of_rank_{};
};

std::unique_ptr<Projection> draw_id_level(const EncoderConfig& config, std::size_t features,
                                          RandomStream& random) {
  return std::make_unique<IdLevelProjection>(config, features, random);
}

std::unique_ptr<Projection> read_id_level(EncoderConfig& config, std::size_t features,
                                          const EncoderTables& tables) {
  const Matrix<std::int8_t>& levels = require_table(tables, "levels", 0, config.dimensions);
  config.levels = levels.rows();
  if (config.levels < 2 || config.levels > 256) {
    throw std::invalid_argument("levels must have 2 to 256 rows");
  }
  return std::make_unique<IdLevelProjection>(
      config, require_table(tables, "ids", features, config.dimensions), levels);
}

}  // namespace

extern const Family id_level_family{
    [](const EncoderConfig& /*config*/, std::size_t features) { return features; }, draw_id_level,
    read_id_level};

}  // namespace hdsim::hdc
