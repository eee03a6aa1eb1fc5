#include "study/simulate/kept_work.hpp"

#include "core/byte_archive.hpp"
#include "formats/checksum.hpp"
#include "formats/input_file.hpp"

namespace hdsim::study {
namespace {

// Binding every field by name keeps a new one from being forgotten: it would not compile.
constexpr auto fields_of_data = [](auto& archive, auto& data) {
  auto& [train, test, validation, test_is_unused, class_names, feature_names, image_columns,
         feature_min, feature_max, sha256, warnings] = data;
  for (auto* samples : {&train, &test, &validation}) {
    auto& [features, labels] = *samples;
    archive(features, labels);
  }
  archive(test_is_unused, class_names, feature_names, image_columns, feature_min, feature_max,
          sha256, warnings);
};

constexpr auto fields_of_learning = [](auto& archive, auto& learning) {
  auto& [integer, quantizer, quantized, epochs, best_epoch] = learning.model;
  auto& [bits, words, similarity, bias] = quantized;
  archive(learning.kept, integer, quantizer, bits, words, similarity, bias, best_epoch);
  archive.list(epochs, [&](auto& epoch) {
    auto& [samples, misses, corrections, final_misses] = epoch;
    archive(samples, misses, corrections, final_misses);
  });
};

template <typename T, typename Fields>
std::optional<T> find_kept(const Cache& cache, const std::string& key, Fields fields) {
  const std::optional<std::string> bytes = cache.find(key);
  if (!bytes) {
    return std::nullopt;
  }
  T value;
  ByteReader reader(*bytes);
  fields(reader, value);
  return value;
}

template <typename T, typename Fields>
void keep_work(const Cache& cache, const std::string& key, const T& value, Fields fields) {
  if (cache.is_on()) {
    ByteWriter writer;
    fields(writer, value);
    cache.keep(key, writer.bytes());
  }
}

/// The files' names, layout and content; none if one is a pipe, say, or is missing.
std::optional<std::string> identity_of_files(const datasets::DataFiles& files) {
  const auto& [train, test, train_labels, test_labels, label, ignore, group, keep] = files;
  ByteWriter identity;
  identity(label, ignore, group, keep);
  for (const std::filesystem::path& path : {train, test, train_labels, test_labels}) {
    const std::optional<std::string> digest =
        path.empty() ? "" : digest_of_file(file_on_disk(path));
    if (!digest) {
      return std::nullopt;
    }
    identity(path.string(), *digest);
  }
  return identity.bytes();
}

}  // namespace

datasets::Dataset load_data(const datasets::DatasetConfig& config, std::uint64_t seed,
                            const datasets::Catalogue& catalogue, const std::string& settings,
                            const Cache& cache) {
  const datasets::DataFiles files = datasets::source_files(config, catalogue);
  const auto identity =
      cache.is_on() && !files.train.empty() ? identity_of_files(files) : std::nullopt;
  if (!identity) {
    return datasets::load(config, seed, catalogue);
  }
  const std::string key = "data " + *identity + settings;
  if (auto known = find_kept<datasets::Dataset>(cache, key, fields_of_data)) {
    return std::move(*known);
  }
  datasets::Dataset data = datasets::load(config, seed, catalogue);
  if (identity_of_files(files) == identity) {  // Else a file changed while it was read.
    keep_work(cache, key, data, fields_of_data);
  }
  return data;
}

std::string cache_key(const std::string& record_key, const InputShape& shape) {
  return record_key + std::to_string(shape.image_columns);
}

std::optional<Learning> find_learning(const Cache& cache, const std::string& key) {
  return find_kept<Learning>(cache, key, fields_of_learning);
}

void keep_learning(const Cache& cache, const std::string& key, const Learning& learning) {
  keep_work(cache, key, learning, fields_of_learning);
}

}  // namespace hdsim::study
