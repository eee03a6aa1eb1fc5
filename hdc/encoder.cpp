#include "hdc/encoder.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <stdexcept>

#include <fmt/format.h>

#include "core/input_error.hpp"
#include "core/random.hpp"
#include "hdc/encoders/projection.hpp"
#include "hdc/encoders/thresholds.hpp"
#include "hdc/kernels/aligned.hpp"

namespace hdsim::hdc {

// Each is a file of encoders/.
extern const Family id_level_family;
extern const Family matrix_family;
extern const Family band_family;
extern const Family patch_family;

namespace {

/// Enough samples to repay bringing an encoder's tables into cache, and few enough that their sums
/// stay there.
constexpr std::size_t encode_block = 32;

const Family& family_of(EncoderKind kind) {
  switch (kind) {
    case EncoderKind::IdLevel:
      return id_level_family;
    case EncoderKind::Dense:
    case EncoderKind::Sparse:
      return matrix_family;
    case EncoderKind::Locality:
    case EncoderKind::Banded:
      return band_family;
    case EncoderKind::Patch:
      return patch_family;
  }
  throw std::invalid_argument("unknown kind of encoder");
}

std::unique_ptr<Projection> draw_projection(const EncoderConfig& config, std::size_t features,
                                            std::uint64_t seed) {
  if (const std::optional<std::string> cause = misfit(config, features)) {
    throw std::invalid_argument(*cause);
  }
  RandomStream random(seed, "encoder");
  return family_of(config.kind).draw(config, features, random);
}

/// Calls `use(index, sums)` with each sample's sums in the `kept` dimensions, less any thresholds.
template <typename Use>
void for_each_sums(const Projection& projection, std::span<const Dimension> kept,
                   std::span<const std::int32_t> thresholds, std::span<const Feature> samples,
                   const Use& use) {
  const std::size_t features = projection.features();
  const std::size_t stride = kernels::padded(projection.dimensions());
  const std::size_t total = samples.size() / features;
  const kernels::Scratch<std::int32_t> block(std::min(total, encode_block) * stride);
  for (std::size_t first = 0; first < total; first += encode_block) {
    const std::size_t count = std::min(encode_block, total - first);
    projection.sums(samples.subspan(first * features, count * features), block.data());
    for (std::size_t i = 0; i < count; ++i) {
      std::int32_t* sums = block.data() + i * stride;
      if (kept.size() < projection.dimensions()) {
        std::transform(kept.begin(), kept.end(), sums, [sums](Dimension d) { return sums[d]; });
      }
      std::transform(sums, sums + thresholds.size(), thresholds.begin(), sums, std::minus{});
      use(first + i, std::span{sums, kept.size()});
    }
  }
}

void encode_signs(const Projection& projection, std::span<const Feature> samples,
                  Hypervectors& encoded, std::size_t first_row) {
  const std::size_t features = projection.features();
  const std::size_t total = samples.size() / features;
  for (std::size_t first = 0; first < total; first += encode_block) {
    const std::size_t count = std::min(encode_block, total - first);
    encoded.assign_signs(first_row + first, count, [&](std::uint64_t* signs) {
      projection.signs(samples.subspan(first * features, count * features), signs);
    });
  }
}

}  // namespace

unsigned encoded_bits(const EncoderConfig& config, std::size_t features) {
  if (config.kind != EncoderKind::IdLevel || config.binarize) {
    return 1;
  }
  const unsigned bits = config.encoded_bits.value_or(signed_bits(features));
  if (bits > max_encoded_bits) {
    throw InputError(
        {}, fmt::format(
                "an integer ID-level encoding of {} features needs {} bits, and the most is {}; "
                "set model.encoded_bits to saturate, or model.binarize",
                features, bits, max_encoded_bits));
  }
  return bits;
}

std::optional<std::string> misfit(const EncoderConfig& config, std::size_t features) {
  if (features == 0 || config.dimensions == 0 || config.window == 0 || config.levels < 2 ||
      config.levels > 256 || config.feature_bits == 0 || config.feature_bits > max_feature_bits) {
    return "an encoder needs features of 1 to 8 bits, dimensions, a window and 2 to 256 levels";
  }
  if (config.kind != EncoderKind::Patch) {
    return std::nullopt;
  }
  const std::size_t columns = config.image_columns;
  if (columns == 0 || features % columns != 0) {
    return "the patch encoder needs the shape of an image; give dataset.shape: [ROWS, COLUMNS]";
  }
  if (const std::size_t rows = features / columns; config.window > std::min(rows, columns)) {
    return fmt::format(
        "a patch of {0} x {0} does not fit an image of {1} x {2}; lower model.window",
        config.window, rows, columns);
  }
  return std::nullopt;
}

std::size_t most_terms(const EncoderConfig& config, std::size_t features) {
  return family_of(config.kind).terms(config, features);
}

Encoder::Encoder(const EncoderConfig& config, std::size_t features, std::uint64_t seed)
    : Encoder(config, draw_projection(config, features, seed)) {}

Encoder::Encoder(const EncoderConfig& config, std::shared_ptr<const Projection> projection)
    : config_(config),
      features_(projection->features()),
      kept_(config.dimensions),
      thresholds_(config.has_thresholds ? config.dimensions : 0),
      projection_(std::move(projection)) {
  std::iota(kept_.begin(), kept_.end(), 0);
}

Encoder Encoder::from_tables(EncoderConfig config, std::size_t features,
                             const EncoderTables& tables) {
  std::unique_ptr<Projection> projection = family_of(config.kind).read(config, features, tables);
  return {config, std::move(projection)};
}

Encoder Encoder::with_thresholds(std::span<const std::int32_t> thresholds) const {
  if (bits() != 1 || thresholds.size() != dimensions()) {
    throw std::invalid_argument(fmt::format(
        "thresholds needs binary elements, and a number for each of the {}", dimensions()));
  }
  Encoder changed = *this;
  changed.config_.has_thresholds = true;
  changed.thresholds_.clear();
  // No sum reaches the ends of this range, and its negatives fit a sum's width.
  const std::int32_t limit = 1 << (work().sum_bits - 1);
  for (const std::int32_t threshold : thresholds) {
    changed.thresholds_.push_back(std::clamp(threshold, 1 - limit, limit));
  }
  return changed;
}

Encoder Encoder::centred_on(const Matrix<Feature>& samples) const {
  std::vector<std::int64_t> totals(dimensions());
  for_each_sums(*projection_, kept_, {}, samples.values(),
                [&](std::size_t /*index*/, std::span<const std::int32_t> sums) {
                  std::ranges::transform(totals, sums, totals.begin(), std::plus{});
                });
  std::vector<std::int32_t> means(dimensions());
  std::ranges::transform(totals, means.begin(), [&](std::int64_t total) {
    return static_cast<std::int32_t>(
        std::ceil(static_cast<double>(total) / static_cast<double>(samples.rows())));
  });
  return with_thresholds(means);
}

Encoder Encoder::restricted_to(std::span<const Dimension> kept) const {
  if (kept.empty() || kept.back() >= dimensions() ||
      std::adjacent_find(kept.begin(), kept.end(), std::greater_equal{}) != kept.end()) {
    throw std::invalid_argument("the kept dimensions must rise, and be among the encoder's");
  }
  Encoder restricted = *this;
  restricted.kept_.clear();
  restricted.thresholds_.clear();
  for (const Dimension dimension : kept) {
    restricted.kept_.push_back(kept_[dimension]);
    if (config_.has_thresholds) {
      restricted.thresholds_.push_back(thresholds_[dimension]);
    }
  }
  return restricted;
}

void Encoder::encode(std::span<const Feature> samples, Hypervectors& encoded,
                     std::size_t first_row) const {
  if (samples.size() % features_ != 0 || first_row + samples.size() / features_ > encoded.rows() ||
      encoded.dimensions() != dimensions() || encoded.bits() != bits()) {
    throw std::invalid_argument("the samples or the hypervectors do not have the encoder's shape");
  }
  if (encoded.binary() && dimensions() == config_.dimensions && !config_.has_thresholds) {
    encode_signs(*projection_, samples, encoded, first_row);
    return;
  }
  for_each_sums(*projection_, kept_, thresholds_, samples,
                [&](std::size_t index, std::span<const std::int32_t> sums) {
                  encoded.assign(first_row + index, sums);
                });
}

Hypervectors Encoder::encode(const Matrix<Feature>& samples) const {
  Hypervectors encoded(samples.rows(), dimensions(), bits());
  encode(samples.values(), encoded, 0);
  return encoded;
}

Matrix<std::int32_t> Encoder::sums(std::span<const Feature> samples) const {
  Matrix<std::int32_t> all(samples.size() / features_, dimensions());
  for_each_sums(*projection_, kept_, thresholds_, samples,
                [&](std::size_t index, std::span<const std::int32_t> sums) {
                  std::copy(sums.begin(), sums.end(), all.row(index).begin());
                });
  return all;
}

EncoderWork Encoder::work() const {
  EncoderWork work = projection_->work(kept_);
  if (config_.has_thresholds) {
    work.offset_bits = work.sum_bits;
    const std::uint64_t bits = (work.walk ? work.walk->places : dimensions()) * work.offset_bits;
    work.regular_item_bits += bits;
    work.storage_bits += bits;
  }
  return work;
}

EncoderTables Encoder::tables() const { return projection_->tables(); }

std::unique_ptr<const ItemMemory> Encoder::item_memory() const {
  std::unique_ptr<const ItemMemory> terms = projection_->item_memory(kept_);
  if (!config_.has_thresholds) {
    return terms;
  }
  return followed_by_thresholds(std::move(terms), thresholds_, work().offset_bits);
}

}  // namespace hdsim::hdc
