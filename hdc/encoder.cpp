#include "hdc/encoder.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>

#include <fmt/format.h>

#include "core/input_error.hpp"
#include "core/random.hpp"
#include "hdc/encoders/projection.hpp"
#include "hdc/kernels/aligned.hpp"

namespace hdsim::hdc {

// Each is a file of encoders/.
extern const Family id_level_family;
extern const Family matrix_family;
extern const Family band_family;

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
  }
  throw std::invalid_argument("unknown kind of encoder");
}

std::unique_ptr<Projection> draw_projection(const EncoderConfig& config, std::size_t features,
                                            std::uint64_t seed) {
  if (features == 0 || config.dimensions == 0 || config.window == 0 || config.levels < 2 ||
      config.levels > 256) {
    throw std::invalid_argument(
        "an encoder needs features, dimensions, a window and 2 to 256 levels");
  }
  RandomStream random(seed, "encoder");
  return family_of(config.kind).draw(config, features, random);
}

/// Calls `use(index, sums)` with each sample's sums in the `kept` dimensions.
template <typename Use>
void for_each_sums(const Projection& projection, std::span<const Dimension> kept,
                   std::span<const Feature> samples, const Use& use) {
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

std::size_t most_terms(const EncoderConfig& config, std::size_t features) {
  return family_of(config.kind).terms(config, features);
}

Encoder::Encoder(const EncoderConfig& config, std::size_t features, std::uint64_t seed)
    : Encoder(config, draw_projection(config, features, seed)) {}

Encoder::Encoder(const EncoderConfig& config, std::shared_ptr<const Projection> projection)
    : config_(config),
      features_(projection->features()),
      kept_(config.dimensions),
      projection_(std::move(projection)) {
  std::iota(kept_.begin(), kept_.end(), 0);
}

Encoder Encoder::from_tables(EncoderKind kind, std::size_t features, std::size_t dimensions,
                             unsigned bits, const EncoderTables& tables) {
  EncoderConfig config;
  config.kind = kind;
  config.dimensions = dimensions;
  config.binarize = bits == 1;
  config.encoded_bits = bits;
  std::unique_ptr<Projection> projection = family_of(kind).read(config, features, tables);
  if (encoded_bits(config, features) != bits) {
    throw std::invalid_argument(fmt::format("its elements have 1 bit, not {}", bits));
  }
  return {config, std::move(projection)};
}

Encoder Encoder::restricted_to(std::span<const Dimension> kept) const {
  if (kept.empty() || kept.back() >= dimensions() ||
      std::adjacent_find(kept.begin(), kept.end(), std::greater_equal{}) != kept.end()) {
    throw std::invalid_argument("the kept dimensions must rise, and be among the encoder's");
  }
  Encoder restricted = *this;
  restricted.kept_.clear();
  for (const Dimension dimension : kept) {
    restricted.kept_.push_back(kept_[dimension]);
  }
  return restricted;
}

void Encoder::encode(std::span<const Feature> samples, Hypervectors& encoded,
                     std::size_t first_row) const {
  if (samples.size() % features_ != 0 || first_row + samples.size() / features_ > encoded.rows() ||
      encoded.dimensions() != dimensions() || encoded.bits() != bits()) {
    throw std::invalid_argument("the samples or the hypervectors do not have the encoder's shape");
  }
  if (encoded.binary() && dimensions() == config_.dimensions) {
    encode_signs(*projection_, samples, encoded, first_row);
    return;
  }
  for_each_sums(*projection_, kept_, samples,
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
  for_each_sums(*projection_, kept_, samples,
                [&](std::size_t index, std::span<const std::int32_t> sums) {
                  std::copy(sums.begin(), sums.end(), all.row(index).begin());
                });
  return all;
}

EncoderWork Encoder::work() const { return projection_->work(kept_); }

EncoderTables Encoder::tables() const { return projection_->tables(); }

std::unique_ptr<const ItemMemory> Encoder::item_memory() const {
  return projection_->item_memory(kept_);
}

}  // namespace hdsim::hdc
