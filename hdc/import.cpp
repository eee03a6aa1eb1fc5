#include "hdc/import.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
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

double peak_of(std::span<const double> values) {
  double peak = 0;
  for (const double value : values) {
    peak = std::max(peak, std::abs(value));
  }
  return peak;
}

/// Scales the largest magnitude to the highest word.
void stretch_to_words(std::span<const double> values, unsigned bits, std::span<Word> words) {
  const double peak = peak_of(values);
  std::transform(values.begin(), values.end(), words.begin(), [&](double value) {
    return peak == 0 ? 0 : static_cast<Word>(std::lround(value / peak * highest_word(bits)));
  });
}

/// What a stored word stands for: the factor that brings the words nearest to the values.
double word_unit(std::span<const double> values, std::span<const Word> words) {
  const auto dot = [&](auto factors) {
    return std::inner_product(words.begin(), words.end(), factors.begin(), 0.0, std::plus{},
                              std::multiplies<double>{});
  };
  return dot(values) > 0 ? dot(values) / dot(words) : 1;
}

/// No bias is left further from 0 than a dot product can be, plus one. That changes no answer: they
/// move together, and a class that is held up could not win and still cannot.
std::vector<std::int64_t> stored_bias(std::span<const double> bias, double unit, double reach) {
  const double shift = peak_of(bias) / unit > reach ? reach - std::ranges::max(bias) / unit : 0;
  std::vector<std::int64_t> stored;
  for (const double value : bias) {
    stored.push_back(std::llround(std::clamp(value / unit + shift, -reach - 1, reach)));
  }
  return stored;
}

}  // namespace

TrainedModel import_model(const Matrix<double>& classes, const QuantizerConfig& config,
                          std::span<const double> bias, unsigned query_bits) {
  TrainedModel model;
  model.integer = {classes.rows(), classes.columns()};
  QuantizerConfig fitted = config;
  if (are_words(classes.values(), max_word_bits)) {
    copy_words(classes.values(), model.integer.values());
  } else {
    // One bit keeps only signs, so nothing small may round to zero.
    const unsigned bits =
        config.bits == 1 ? max_word_bits : std::max(config.bits, least_import_bits);
    const std::size_t together =
        config.similarity == Similarity::Dot ? classes.values().size() : classes.columns();
    for (std::size_t first = 0; first < classes.values().size(); first += together) {
      stretch_to_words(classes.values().subspan(first, together), bits,
                       model.integer.values().subspan(first, together));
    }
    fitted.kind = QuantizerKind::Scale;
  }
  model.quantizer = Quantizer::fit(fitted, model.integer);
  model.quantized = model.quantizer.apply(model.integer);
  if (config.similarity == Similarity::Dot) {
    const double reach = std::ldexp(static_cast<double>(classes.columns()),
                                    static_cast<int>(config.bits + query_bits) - 2);
    model.quantized.bias =
        stored_bias(bias, word_unit(classes.values(), model.quantized.words.values()), reach);
  }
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
