#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/matrix.hpp"
#include "core/samples.hpp"
#include "hdc/hypervectors.hpp"
#include "model_file/encoder_reader.hpp"

namespace hdsim::model_file {

/// The newest version of MODEL.npz and of the hex images. Version 2 may have thresholds, narrow
/// features and the dot product.
inline constexpr int model_format_version = 2;

/// A model trained elsewhere, with the queries to test it on.
struct ImportedModel {
  Matrix<double> classes;    ///< As stored; hdc::import_model fits them to a word.
  std::vector<double> bias;  ///< In the units of `classes` times `queries`. It may be empty.
  hdc::Hypervectors queries;
  std::vector<Label> labels;
  std::vector<Label> predictions;  ///< Those of the model's maker; empty if the file has none.
  std::optional<ImportedEncoder> encoding;  ///< What makes the queries, if the file holds it.
  std::string sha256;                       ///< Of the members above, however the file stores them.
};

/// What a study must know of a model file before its points can be worked out.
struct ModelOutline {
  std::optional<unsigned> bits;  ///< The width of its words; none if they are fractions.
  std::optional<hdc::EncoderKind> encoder;
  bool is_unsigned = false;  ///< No word is negative.
  hdc::Similarity similarity = hdc::Similarity::Cosine;
};

/// Throws InputError.
[[nodiscard]] ModelOutline read_model_outline(const std::filesystem::path& file);

/// Reads MODEL.npz. Throws InputError that names the array and the shapes.
[[nodiscard]] ImportedModel read_model(const std::filesystem::path& file);

}  // namespace hdsim::model_file
