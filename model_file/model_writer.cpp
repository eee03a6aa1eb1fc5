#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "formats/binary/npy.hpp"
#include "formats/binary/npz.hpp"
#include "hdc/searcher.hpp"
#include "model_file/model_export.hpp"
#include "model_file/model_reader.hpp"
#include "os/files.hpp"

namespace hdsim::model_file {
namespace {

template <typename T>
std::string matrix_npy(const Matrix<T>& matrix) {
  return to_npy(matrix.values(), {matrix.rows(), matrix.columns()});
}

template <typename Stored, typename Values>
std::string vector_npy(const Values& values) {
  const std::vector<Stored> stored(values.begin(), values.end());
  return to_npy(std::span(stored), {stored.size()});
}

std::string scalar_npy(std::int64_t value) {
  return to_npy(std::span<const std::int64_t>(&value, 1), {});
}

template <typename Stored>
std::string queries_npy(const hdc::Hypervectors& queries) {
  Matrix<Stored> stored(queries.rows(), queries.dimensions());
  std::vector<std::int32_t> elements(queries.dimensions());
  for (std::size_t row = 0; row < queries.rows(); ++row) {
    hdc::expand(queries.row(row), elements);
    std::transform(elements.begin(), elements.end(), stored.row(row).begin(),
                   [](std::int32_t element) { return static_cast<Stored>(element); });
  }
  return matrix_npy(stored);
}

void add_encoder(std::vector<NpzEntry>& entries, const hdc::Encoder& encoder) {
  const hdc::EncoderConfig& config = encoder.config();
  entries.push_back({"encoder", to_npy({std::string(name_of(config.kind))}, {})});
  entries.push_back({"dimensions", scalar_npy(static_cast<std::int64_t>(config.dimensions))});
  entries.push_back({"kept", vector_npy<std::int64_t>(encoder.kept())});
  entries.push_back({"feature_bits", scalar_npy(config.feature_bits)});
  if (config.kind == hdc::EncoderKind::Patch) {
    entries.push_back(
        {"shape", vector_npy<std::int64_t>(std::array{encoder.features() / config.image_columns,
                                                      config.image_columns})});
  }
  if (config.has_thresholds) {
    entries.push_back({"thresholds", vector_npy<std::int64_t>(encoder.thresholds())});
  }
  for (const auto& [name, table] : encoder.tables()) {
    entries.push_back({name, matrix_npy(table)});
  }
}

void add_data(std::vector<NpzEntry>& entries, const datasets::Dataset& data) {
  entries.push_back({"feature_min", vector_npy<double>(data.feature_min)});
  entries.push_back({"feature_max", vector_npy<double>(data.feature_max)});
  entries.push_back({"class_names", to_npy(data.class_names, {data.class_names.size()})});
  if (!data.feature_names.empty()) {
    entries.push_back({"feature_names", to_npy(data.feature_names, {data.feature_names.size()})});
  }
}

}  // namespace

int ModelExport::format_version() const {
  const bool is_plain = encoder == nullptr || (!encoder->config().has_thresholds &&
                                               encoder->config().feature_bits == max_feature_bits);
  return is_plain && model.similarity == hdc::Similarity::Cosine ? 1 : model_format_version;
}

void require_room_for_model(const std::filesystem::path& file) {
  // A zip archive begins with the name of its first member.
  require_replaceable(file, "format_version.npy", "a model that hdsim exported");
}

void write_model(const std::filesystem::path& file, const ModelExport& exported) {
  const hdc::Hypervectors& queries = exported.queries;
  std::vector<NpzEntry> entries;
  entries.push_back({"format_version", scalar_npy(exported.format_version())});
  entries.push_back({"classes", matrix_npy(exported.model.words)});
  entries.push_back({"bits", scalar_npy(exported.model.bits)});
  if (exported.model.similarity == hdc::Similarity::Dot) {
    entries.push_back(
        {"similarity", to_npy({std::string(name_of(exported.model.similarity))}, {})});
  }
  if (!exported.model.bias.empty()) {
    entries.push_back({"bias", vector_npy<std::int64_t>(exported.model.bias)});
  }
  entries.push_back({"queries", queries.bits() <= 8 ? queries_npy<std::int8_t>(queries)
                                                    : queries_npy<std::int16_t>(queries)});
  entries.push_back({"encoded_bits", scalar_npy(queries.bits())});
  entries.push_back({"labels", vector_npy<std::int64_t>(exported.labels)});
  entries.push_back(
      {"predictions",
       vector_npy<std::int64_t>(hdc::Searcher(exported.model, queries.bits()).predict(queries))});
  if (exported.encoder != nullptr) {
    add_encoder(entries, *exported.encoder);
    entries.push_back({"features", matrix_npy(*exported.features)});
  }
  if (exported.data != nullptr) {
    add_data(entries, *exported.data);
  }
  write_file(file, to_npz(entries));
}

}  // namespace hdsim::model_file
