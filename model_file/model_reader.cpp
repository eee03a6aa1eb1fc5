#include "model_file/model_reader.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <new>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/input_error.hpp"
#include "formats/checksum.hpp"
#include "formats/limits.hpp"
#include "hdc/import.hpp"
#include "hdc/searcher.hpp"

namespace hdsim::model_file {
namespace {

/// Truth values are binary hypervectors, whose elements are -1 and +1 here.
Matrix<double> read_vectors(const Array& array, std::size_t first_row, std::size_t rows) {
  Matrix<double> vectors(rows, array.columns());
  for (std::size_t row = 0; row < rows; ++row) {
    array.read_row(first_row + row, vectors.row(row));
  }
  if (array.kind() == ElementKind::Boolean) {
    for (double& element : vectors.values()) {
      element = element == 0 ? -1 : 1;
    }
  }
  return vectors;
}

/// A bias is weighed against every query alike, so fractional queries then share one scale.
std::optional<double> shared_scale(const Array& array) {
  double peak = 0;
  bool are_whole = true;
  for (std::size_t row = 0; row < array.rows(); ++row) {
    const Matrix<double> query = read_vectors(array, row, 1);
    are_whole &= hdc::import_bits(query).value_or(hdc::max_word_bits) <= hdc::max_encoded_bits;
    const auto [least, most] = std::ranges::minmax(query.values());
    peak = std::max({peak, -least, most});
  }
  return are_whole ? std::nullopt : std::optional(hdc::highest_word(hdc::max_encoded_bits) / peak);
}

/// Converts a block at a time, since all the queries as doubles could take gigabytes.
hdc::Hypervectors read_queries(const Array& array, std::optional<double> scale) {
  constexpr std::size_t block_rows = 16;
  std::vector<hdc::Hypervectors> blocks;
  unsigned bits = 1;
  for (std::size_t row = 0; row < array.rows(); row += block_rows) {
    Matrix<double> block = read_vectors(array, row, std::min(block_rows, array.rows() - row));
    for (double& element : scale ? block.values() : std::span<double>()) {
      element = std::round(element * *scale);
    }
    blocks.push_back(hdc::import_queries(block));
    bits = std::max(bits, blocks.back().bits());
  }
  hdc::Hypervectors queries(array.rows(), array.columns(), bits);
  std::vector<std::int32_t> elements(array.columns());
  for (std::size_t row = 0; row < array.rows(); ++row) {
    hdc::expand(blocks[row / block_rows].row(row % block_rows), elements);
    queries.assign(row, elements);
  }
  return queries;
}

/// `queries` is the array with a row for each, encoded or not.
std::vector<Label> read_class_indices(const ModelArrays& arrays, const std::string& name,
                                      std::size_t classes, const Array& queries) {
  const Array array = arrays.read(name);
  if (array.shape().empty() || array.rows() != queries.rows() || array.columns() != 1) {
    arrays.refuse(fmt::format("{} has shape {}, but queries has shape {}, which calls for [{}]",
                              name, array.shape_text(), queries.shape_text(), queries.rows()));
  }
  std::vector<Label> indices;
  for (std::size_t row = 0; row < array.rows(); ++row) {
    double index = 0;
    array.read_row(row, {&index, 1});
    if (index < 0 || index >= static_cast<double>(classes) || index != std::floor(index)) {
      arrays.refuse(fmt::format(
          "{}[{}] is {}, but classes has {} rows, so it must be a whole number from 0 to {}", name,
          row, index, classes, classes - 1));
    }
    indices.push_back(static_cast<Label>(index));
  }
  return indices;
}

bool holds_only_0_and_1(const Matrix<double>& vectors) {
  return std::ranges::all_of(vectors.values(),
                             [](double value) { return value == 0 || value == 1; });
}

void check_shapes(const ModelArrays& arrays, const Array& classes, const Array& queries) {
  if (classes.shape().size() != 2 || queries.shape().size() != 2 ||
      classes.columns() != queries.columns()) {
    const bool is_transposed =
        classes.rows() == queries.columns() || classes.columns() == queries.rows();
    arrays.refuse(fmt::format(
        "classes has shape {} and queries has shape {}, but they must be [k, D] and [m, D]{}",
        classes.shape_text(), queries.shape_text(), is_transposed ? "; is one transposed?" : ""));
  }
}

/// A linear classifier of two classes has one row, which speaks for class 1 and against class 0.
Matrix<double> for_each_class(const Matrix<double>& rows) {
  if (rows.rows() != 1) {
    return rows;
  }
  Matrix<double> both(2, rows.columns());
  std::ranges::transform(rows.values(), both.row(0).begin(), std::negate{});
  std::ranges::copy(rows.values(), both.row(1).begin());
  return both;
}

std::vector<double> read_bias(const ModelArrays& arrays, std::size_t rows) {
  std::vector<double> bias = arrays.numbers("bias");
  if (arrays.has("bias") && bias.size() != rows) {
    arrays.refuse(fmt::format("bias has {} numbers, but classes has {} rows", bias.size(), rows));
  }
  return bias.size() == 1 ? std::vector{-bias[0], bias[0]} : bias;
}

hdc::Similarity read_similarity(const ModelArrays& arrays) {
  const auto named = arrays.choice<hdc::Similarity>("similarity");
  if (arrays.has("similarity") && !named) {
    arrays.refuse("similarity must be the word cosine or dot");
  }
  return named.value_or(arrays.has("bias") ? hdc::Similarity::Dot : hdc::Similarity::Cosine);
}

Matrix<double> read_classes(const ModelArrays& arrays, const Array& classes) {
  if (classes.rows() < (arrays.has("bias") ? 1 : 2) || classes.rows() > max_classes) {
    arrays.refuse(fmt::format(
        "classes has shape {}, but a model has from 2 to {} classes, or one row and a bias",
        classes.shape_text(), max_classes));
  }
  Matrix<double> vectors = for_each_class(read_vectors(classes, 0, classes.rows()));
  if (!arrays.is_export() && holds_only_0_and_1(vectors)) {
    arrays.refuse(
        "classes holds only 0 and 1; save classes and queries as Boolean if 0 stands for -1, or "
        "else double the classes, which changes no cosine");
  }
  return vectors;
}

bool have_equal_elements(const hdc::Hypervectors& left, const hdc::Hypervectors& right) {
  std::vector<std::int32_t> ours(left.dimensions());
  std::vector<std::int32_t> theirs(right.dimensions());
  bool equal = left.rows() == right.rows();
  for (std::size_t row = 0; equal && row < left.rows(); ++row) {
    hdc::expand(left.row(row), ours);
    hdc::expand(right.row(row), theirs);
    equal = ours == theirs;
  }
  return equal;
}

bool holds_only_0_and_1(const Array& array) {
  std::size_t row = 0;
  while (row < array.rows() && holds_only_0_and_1(read_vectors(array, row, 1))) {
    ++row;
  }
  return row == array.rows();
}

/// Rounding and another similarity change a few answers. More show that an array is misread.
void check_predictions(const ModelArrays& arrays, const ImportedModel& model) {
  constexpr double least_agreement = 0.8;
  constexpr unsigned ample_bits = 16;
  const unsigned bits = hdc::import_bits(model.classes).value_or(ample_bits);
  double agreement = 0;
  for (const auto& [similarity, name] : names(hdc::Similarity{})) {
    const hdc::QuantizerConfig config{.bits = std::min(bits, ample_bits), .similarity = similarity};
    const unsigned query_bits = model.queries.bits();
    const hdc::Searcher searcher(
        hdc::import_model(model.classes, config, model.bias, query_bits).quantized, query_bits);
    agreement =
        std::max(agreement, hdc::accuracy(searcher.predict(model.queries), model.predictions));
  }
  if (agreement < least_agreement - 1 / static_cast<double>(model.predictions.size())) {
    arrays.refuse(
        fmt::format("only {:.0f}% of predictions are the class nearest to their query by cosine or "
                    "dot product; check the "
                    "order of the rows, and that binary vectors are -1 and +1",
                    100 * agreement));
  }
}

template <typename T>
std::string_view stored_bytes(std::span<const T> values) {
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

std::string digest_of_model(const ImportedModel& model) {
  std::string queries;
  for (std::size_t row = 0; row < model.queries.rows(); ++row) {
    const hdc::HypervectorView query = model.queries.row(row);
    queries += sha256({stored_bytes(query.signs), stored_bytes(query.values)});
  }
  std::string frame = fmt::format("{};{};{};", model.classes.columns(),
                                  fmt::join(model.labels, ","), fmt::join(model.predictions, ","));
  if (model.encoding) {
    // With the queries, these settle the encoder's work.
    const hdc::Encoder& encoder = model.encoding->encoder;
    const hdc::EncoderConfig& config = encoder.config();
    frame += fmt::format("{};{};{};{};{};{};{};{};{};", name_of(config.kind), encoder.features(),
                         config.dimensions, config.window, config.density, config.levels,
                         config.spread, encoder.bits(), fmt::join(encoder.kept(), ","));
    if (config.has_thresholds || config.feature_bits != max_feature_bits ||
        config.image_columns > 0) {
      frame += fmt::format("{};{};{};", config.feature_bits, config.image_columns,
                           fmt::join(encoder.thresholds(), ","));
    }
  }
  frame += stored_bytes(std::span(model.bias));
  return sha256({frame, queries, stored_bytes(model.classes.values())});
}

}  // namespace

ModelOutline read_model_outline(const std::filesystem::path& file) {
  const ModelArrays arrays(file);
  const Array classes = arrays.read("classes");
  const Matrix<double> vectors = for_each_class(read_vectors(classes, 0, classes.rows()));
  ModelOutline outline{hdc::import_bits(vectors), encoder_kind_in(arrays),
                       std::ranges::none_of(vectors.values(), [](double word) { return word < 0; }),
                       read_similarity(arrays)};
  if (const auto bits = arrays.is_export() ? arrays.scalar("bits") : std::nullopt;
      bits >= outline.bits.value_or(1) && bits <= hdc::max_word_bits) {
    outline.bits = static_cast<unsigned>(*bits);
  }
  return outline;
}

ImportedModel read_model(const std::filesystem::path& file) try {
  const ModelArrays arrays(file);
  const Array classes = arrays.read("classes");
  const std::optional<hdc::EncoderKind> kind = encoder_kind_in(arrays);
  const bool has_queries = arrays.has("queries") || !kind;
  const Array queries = arrays.read(has_queries ? "queries" : "features");

  ImportedModel model;
  if (has_queries) {
    check_shapes(arrays, classes, queries);
  }
  model.classes = read_classes(arrays, classes);
  model.bias = read_bias(arrays, classes.rows());
  if (has_queries) {
    const std::optional<double> scale = model.bias.empty() ? std::nullopt : shared_scale(queries);
    model.queries = read_queries(queries, scale);
    for (double& bias : model.bias) {
      bias *= scale.value_or(1);
    }
  }
  model.labels = read_class_indices(arrays, "labels", model.classes.rows(), queries);
  if (arrays.has("predictions")) {
    model.predictions = read_class_indices(arrays, "predictions", model.classes.rows(), queries);
  }
  if (kind) {
    model.encoding = read_encoder(arrays, *kind, classes.columns());
    hdc::Hypervectors encoded = model.encoding->encoder.encode(model.encoding->features);
    if (has_queries && !have_equal_elements(encoded, model.queries)) {
      arrays.refuse(
          "queries is not what the encoder makes of features; leave out the one that is stale");
    }
    model.queries = std::move(encoded);
  }
  if (!model.predictions.empty()) {
    check_predictions(arrays, model);
  } else if (!kind && holds_only_0_and_1(queries)) {
    arrays.refuse(
        "queries holds only 0 and 1; save it as Boolean if 0 stands for -1, or else double it, "
        "which changes no cosine");
  }
  model.sha256 = digest_of_model(model);
  return model;
} catch (const std::bad_alloc&) {
  throw InputError({file.string()}, "there is no memory for its arrays; keep fewer queries");
}

}  // namespace hdsim::model_file
