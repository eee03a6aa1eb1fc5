#include "hdc/import.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace hdsim::hdc {
namespace {

/// Fractions bound for narrower words pass through this width, so that `scale` can still give up
/// their few largest values for the sake of the rest.
constexpr unsigned least_import_bits = 8;

bool are_words(std::span<const double> values, unsigned bits) {
  return std::all_of(values.begin(), values.end(), [bits](double value) {
    return value == std::floor(value) && value >= lowest_word(bits) && value <= highest_word(bits);
  });
}

void copy_words(std::span<const double> values, std::span<Word> words) {
  std::transform(values.begin(), values.end(), words.begin(),
                 [](double value) { return static_cast<Word>(value); });
}

/// Scales the largest magnitude to the highest word.
void stretch_to_words(std::span<const double> values, unsigned bits, std::span<Word> words) {
  double peak = 0;
  for (const double value : values) {
    peak = std::max(peak, std::abs(value));
  }
  std::transform(values.begin(), values.end(), words.begin(), [&](double value) {
    return peak == 0 ? 0 : static_cast<Word>(std::lround(value / peak * highest_word(bits)));
  });
}

}  // namespace

TrainedModel import_model(const Matrix<double>& classes, const QuantizerConfig& config) {
  TrainedModel model;
  model.integer = {classes.rows(), classes.columns()};
  QuantizerConfig fitted = config;
  if (are_words(classes.values(), max_word_bits)) {
    copy_words(classes.values(), model.integer.values());
  } else {
    // One bit keeps only signs, so nothing small may round to zero.
    const unsigned bits =
        config.bits == 1 ? max_word_bits : std::max(config.bits, least_import_bits);
    for (std::size_t label = 0; label < classes.rows(); ++label) {
      stretch_to_words(classes.row(label), bits, model.integer.row(label));
    }
    fitted.kind = QuantizerKind::Scale;
  }
  model.quantizer = Quantizer::fit(fitted, model.integer);
  model.quantized = model.quantizer.apply(model.integer);
  return model;
}

std::optional<unsigned> import_bits(const Matrix<double>& vectors) {
  const std::span<const double> values = vectors.values();
  if (std::ranges::all_of(values, [](double value) { return std::abs(value) == 1; })) {
    return 1;
  }
  for (unsigned bits = 2; bits <= max_word_bits; ++bits) {
    if (are_words(values, bits)) {
      return bits;
    }
  }
  return std::nullopt;
}

Hypervectors import_queries(const Matrix<double>& queries) {
  const unsigned needed = import_bits(queries).value_or(max_word_bits);
  const bool whole = needed <= max_encoded_bits;
  const unsigned bits = std::min(needed, max_encoded_bits);
  Hypervectors encoded(queries.rows(), queries.columns(), bits);
  std::vector<Word> elements(queries.columns());
  for (std::size_t row = 0; row < queries.rows(); ++row) {
    if (whole) {
      copy_words(queries.row(row), elements);
    } else {
      stretch_to_words(queries.row(row), bits, elements);
    }
    encoded.assign(row, elements);
  }
  return encoded;
}

}  // namespace hdsim::hdc
