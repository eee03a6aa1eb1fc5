#include <bit>
#include <cstdint>
#include <string>

#include <fmt/format.h>

#include "formats/hex_image.hpp"
#include "hdc/searcher.hpp"
#include "model_file/model_export.hpp"
#include "os/files.hpp"

namespace hdsim::model_file {
namespace {

constexpr unsigned hex_dot_bits = 64;
constexpr unsigned hex_norm_bits = 96;

void write_parameters(const std::filesystem::path& file, const ModelExport& exported,
                      unsigned label_bits) {
  std::string text = "// The shapes of the images that hdsim wrote beside this file.\n";
  const auto add = [&](std::string_view name, std::size_t value) {
    text += fmt::format("localparam HD_{} = {};\n", name, value);
  };
  add("FORMAT_VERSION", static_cast<std::size_t>(exported.format_version()));
  add("CLASSES", exported.model.classes());
  add("DIMENSIONS", exported.model.dimensions());
  add("QUERIES", exported.queries.rows());
  add("WORD_BITS", exported.model.bits);
  add("QUERY_BITS", exported.queries.bits());
  add("LABEL_BITS", label_bits);
  add("DOT_BITS", hex_dot_bits);
  add("NORM_BITS", hex_norm_bits);
  if (exported.features != nullptr) {
    add("FEATURES", exported.features->columns());
    add("FEATURE_BITS", exported.encoder->config().feature_bits);
  }
  write_file(file, text);
}

}  // namespace

void write_hex_images(const std::filesystem::path& folder, const ModelExport& exported) {
  const hdc::Model& model = exported.model;
  const hdc::Hypervectors& queries = exported.queries;
  const std::size_t dimensions = model.dimensions();
  const auto label_bits = static_cast<unsigned>(std::bit_width(model.classes() - 1));
  const Matrix<hdc::Score> scores = hdc::Searcher(model, queries.bits()).scores(queries);

  std::filesystem::create_directories(folder);
  write_parameters(folder / "parameters.vh", exported, label_bits);
  write_hex_words(
      folder / "classes.hex", model.bits, model.words.values().size(),
      [&](std::size_t at) { return hdc::to_code(model.words.values()[at], model.bits); });
  write_hex_words(
      folder / "queries.hex", queries.bits(), queries.rows() * dimensions, [&](std::size_t at) {
        return hdc::to_code(queries.row(at / dimensions)[at % dimensions], queries.bits());
      });
  write_hex_words(folder / "labels.hex", label_bits, queries.rows(),
                  [&](std::size_t at) { return exported.labels[at]; });
  write_hex_words(folder / "predictions.hex", label_bits, queries.rows(),
                  [&](std::size_t at) { return hdc::best_class(scores.row(at)); });
  write_hex_words(folder / "dots.hex", hex_dot_bits, scores.values().size(),
                  [&](std::size_t at) { return scores.values()[at].dot; });
  write_hex_words(folder / "norms.hex", hex_norm_bits, model.classes(),
                  [&](std::size_t at) { return scores.row(0)[at].norm; });
  if (!model.bias.empty()) {
    write_hex_words(folder / "bias.hex", hex_dot_bits, model.classes(),
                    [&](std::size_t at) { return model.bias[at]; });
  }
  if (exported.features != nullptr) {
    const std::span features = exported.features->values();
    const unsigned bits = exported.encoder->config().feature_bits;
    write_hex_words(folder / "features.hex", bits, features.size(),
                    [&](std::size_t at) { return hdc::to_code(features[at], bits); });
  }
}

}  // namespace hdsim::model_file
