#include "model_file/encoder_reader.hpp"

#include <cmath>
#include <limits>
#include <stdexcept>
#include <vector>

#include <fmt/format.h>

#include "formats/limits.hpp"
#include "formats/text/strings.hpp"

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

hdc::Encoder read_kept_encoder(const ModelArrays& arrays, hdc::EncoderKind kind,
                               std::size_t features, std::size_t kept_dimensions) {
  hdc::EncoderTables tables;
  for (const char* name : {"projection", "signs", "ids", "levels"}) {
    if (arrays.has(name)) {
      tables[name] = read_whole_numbers<std::int8_t>(arrays, name);
    }
  }
  const hdc::Encoder whole = hdc::Encoder::from_tables(
      kind, features, read_size(arrays, "dimensions", max_dimensions, kept_dimensions),
      read_size(arrays, "encoded_bits", hdc::max_encoded_bits, 1), tables);
  for (const auto& [name, table] : whole.tables()) {
    if (tables.at(name) != table) {
      throw std::invalid_argument(name + " does not follow from its other arrays");
    }
  }
  return arrays.has("kept")
             ? whole.restricted_to(read_whole_numbers<hdc::Dimension>(arrays, "kept").values())
             : whole;
}

}  // namespace

std::optional<hdc::EncoderKind> encoder_kind_in(const ModelArrays& arrays) {
  // No encoder of hdsim's has thresholds.
  if (!arrays.has("encoder") || !arrays.has("features") || arrays.has("thresholds")) {
    return std::nullopt;
  }
  const Array name = arrays.read("encoder");
  for (const auto& [kind, spelling] : names(hdc::EncoderKind{})) {
    if (name.holds_text() && name_key(name.text(0)) == name_key(spelling)) {
      return kind;
    }
  }
  return std::nullopt;
}

ImportedEncoder read_encoder(const ModelArrays& arrays, hdc::EncoderKind kind,
                             std::size_t kept_dimensions) try {
  Matrix<Feature> features = read_whole_numbers<Feature>(arrays, "features");
  hdc::Encoder encoder = read_kept_encoder(arrays, kind, features.columns(), kept_dimensions);
  if (encoder.dimensions() != kept_dimensions) {
    throw std::invalid_argument(fmt::format("it keeps {} dimensions, and classes has {}",
                                            encoder.dimensions(), kept_dimensions));
  }
  return {std::move(encoder), std::move(features)};
} catch (const std::invalid_argument& flaw) {
  arrays.refuse(fmt::format("the {} encoder cannot be built: {}", name_of(kind), flaw.what()));
}

}  // namespace hdsim::model_file
