#include "model_file/encoder_reader.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>
#include <vector>

#include <fmt/format.h>

#include "formats/limits.hpp"
#include "hdc/words.hpp"

namespace hdsim::model_file {
namespace {

template <typename Whole>
Matrix<Whole> read_whole_numbers(const ModelArrays& arrays, const std::string& name,
                                 double lowest = std::numeric_limits<Whole>::lowest(),
                                 double highest = std::numeric_limits<Whole>::max()) {
  const Array array = arrays.read(name);
  Matrix<Whole> numbers(array.rows(), array.columns());
  std::vector<double> values(array.columns());
  for (std::size_t row = 0; row < array.rows(); ++row) {
    array.read_row(row, values);
    for (std::size_t column = 0; column < values.size(); ++column) {
      const double value = values[column];
      if (value < lowest || value > highest || value != std::floor(value)) {
        arrays.refuse(fmt::format("{} holds {}, but takes whole numbers from {} to {}", name, value,
                                  lowest, highest));
      }
      numbers.row(row)[column] = static_cast<Whole>(value);
    }
  }
  return numbers;
}

unsigned read_size(const ModelArrays& arrays, const std::string& name, std::size_t highest,
                   std::size_t otherwise) {
  return arrays.scalar(name)
             ? read_whole_numbers<unsigned>(arrays, name, 1, static_cast<double>(highest)).row(0)[0]
             : static_cast<unsigned>(otherwise);
}

/// From `shape`, else from `features` if that is a stack of images; else 0.
std::size_t read_image_columns(const ModelArrays& arrays, std::size_t features) {
  if (!arrays.has("shape")) {
    const std::vector<std::size_t> stack = arrays.read("features").shape();
    return stack.size() == 3 ? stack.back() : 0;
  }
  const Matrix<std::uint32_t> shape = read_whole_numbers<std::uint32_t>(arrays, "shape");
  const std::span sides = shape.values();
  if (sides.size() != 2 || std::size_t{sides[0]} * sides[1] != features) {
    throw std::invalid_argument(
        fmt::format("shape must be the rows and columns of {} features", features));
  }
  return sides[1];
}

Matrix<Feature> read_features(const ModelArrays& arrays, unsigned bits) {
  Matrix<Feature> features = read_whole_numbers<Feature>(arrays, "features", hdc::lowest_word(bits),
                                                         hdc::highest_word(bits));
  if (bits == 1 && std::ranges::count(features.values(), 0) > 0) {
    throw std::invalid_argument("features of one bit are -1 and +1, not 0");
  }
  return features;
}

/// A sum is whole, so it reaches a threshold when it reaches its ceiling.
std::vector<std::int32_t> read_thresholds(const ModelArrays& arrays) {
  std::vector<std::int32_t> thresholds;
  for (const double value : arrays.numbers("thresholds")) {
    thresholds.push_back(
        static_cast<std::int32_t>(std::clamp<double>(std::ceil(value), INT32_MIN, INT32_MAX)));
  }
  return thresholds;
}

hdc::Encoder read_whole_encoder(const ModelArrays& arrays, hdc::EncoderConfig config,
                                std::size_t features) {
  hdc::EncoderTables tables;
  for (const char* name : {"projection", "signs", "ids", "levels"}) {
    if (arrays.has(name)) {
      tables[name] = read_whole_numbers<std::int8_t>(arrays, name);
    }
  }
  const unsigned bits = read_size(arrays, "encoded_bits", hdc::max_encoded_bits, 1);
  config.binarize = bits == 1;
  config.encoded_bits = bits;
  if (config.kind == hdc::EncoderKind::Patch) {
    config.image_columns = read_image_columns(arrays, features);
  }
  hdc::Encoder encoder = hdc::Encoder::from_tables(config, features, tables);
  if (encoder.bits() != bits) {
    throw std::invalid_argument(fmt::format("its elements have 1 bit, not {}", bits));
  }
  for (const auto& [name, table] : encoder.tables()) {
    if (tables.contains(name) && tables.at(name) != table) {
      throw std::invalid_argument(name + " does not follow from its other arrays");
    }
  }
  return encoder;
}

}  // namespace

std::optional<hdc::EncoderKind> encoder_kind_in(const ModelArrays& arrays) {
  return arrays.has("features") ? arrays.choice<hdc::EncoderKind>("encoder") : std::nullopt;
}

ImportedEncoder read_encoder(const ModelArrays& arrays, hdc::EncoderKind kind,
                             std::size_t kept_dimensions) try {
  const hdc::EncoderConfig config{
      .kind = kind,
      .dimensions = read_size(arrays, "dimensions", max_dimensions, kept_dimensions),
      .feature_bits = read_size(arrays, "feature_bits", max_feature_bits, max_feature_bits)};
  Matrix<Feature> features = read_features(arrays, config.feature_bits);
  hdc::Encoder encoder = read_whole_encoder(arrays, config, features.columns());
  if (arrays.has("kept")) {
    encoder = encoder.restricted_to(read_whole_numbers<hdc::Dimension>(arrays, "kept").values());
  }
  if (arrays.has("thresholds")) {
    encoder = encoder.with_thresholds(read_thresholds(arrays));
  }
  if (encoder.dimensions() != kept_dimensions) {
    throw std::invalid_argument(fmt::format("it keeps {} dimensions, and classes has {}",
                                            encoder.dimensions(), kept_dimensions));
  }
  return {std::move(encoder), std::move(features)};
} catch (const std::invalid_argument& flaw) {
  arrays.refuse(fmt::format("the {} encoder cannot be built: {}", name_of(kind), flaw.what()));
}

}  // namespace hdsim::model_file
