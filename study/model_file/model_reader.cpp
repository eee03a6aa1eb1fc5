#include "study/model_file/model_reader.hpp"

#include <algorithm>
#include <cmath>
#include <new>
#include <utility>

#include <fmt/format.h>

#include "core/input_error.hpp"
#include "datasets/binary/npz.hpp"
#include "datasets/checksum.hpp"
#include "datasets/limits.hpp"
#include "hdc/import.hpp"

namespace hdsim::study {
namespace {

using datasets::Array;

/// The arrays of a model file, each checked against those read before it.
class ModelArrays {
 public:
  explicit ModelArrays(const std::filesystem::path& file)
      : file_(file), names_(datasets::list_npz(file)) {
    if (names_.empty()) {
      refuse(datasets::file_on_disk(file) == file && !file.empty()
                 ? "this is not an .npz file; save the arrays with numpy.savez"
                 : "there is no such file");
    }
  }

  [[nodiscard]] bool has(const std::string& name) const {
    return std::find(names_.begin(), names_.end(), name) != names_.end();
  }

  [[nodiscard]] Array read(const std::string& name) const {
    if (!has(name)) {
      refuse(
          fmt::format("there is no array named {}, only {}; a model needs classes [k, D], "
                      "queries [m, D] and labels [m]",
                      name, fmt::join(names_, ", ")));
    }
    return datasets::read_npz(file_, name);
  }

  [[noreturn]] void refuse(const std::string& cause) const {
    throw InputError({file_.string()}, cause);
  }

 private:
  std::filesystem::path file_;
  std::vector<std::string> names_;
};

/// Truth values are binary hypervectors, whose elements are -1 and +1 here.
Matrix<double> read_vectors(const Array& array, std::size_t first_row, std::size_t rows) {
  Matrix<double> vectors(rows, array.columns());
  for (std::size_t row = 0; row < rows; ++row) {
    array.read_row(first_row + row, vectors.row(row));
  }
  if (array.kind() == datasets::ElementKind::Boolean) {
    for (double& element : vectors.values()) {
      element = element == 0 ? -1 : 1;
    }
  }
  return vectors;
}

/// Converts a block at a time, since all the queries as doubles could take gigabytes.
hdc::Hypervectors read_queries(const Array& array) {
  constexpr std::size_t block_rows = 16;
  std::vector<hdc::Hypervectors> blocks;
  unsigned bits = 1;
  for (std::size_t row = 0; row < array.rows(); row += block_rows) {
    blocks.push_back(
        hdc::import_queries(read_vectors(array, row, std::min(block_rows, array.rows() - row))));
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

std::vector<Label> read_class_indices(const ModelArrays& arrays, const std::string& name,
                                      const Array& classes, const Array& queries) {
  const Array array = arrays.read(name);
  if (array.shape().empty() || array.rows() != queries.rows() || array.columns() != 1) {
    arrays.refuse(fmt::format("{} has shape {}, but queries has shape {}, which calls for [{}]",
                              name, array.shape_text(), queries.shape_text(), queries.rows()));
  }
  std::vector<Label> indices;
  for (std::size_t row = 0; row < array.rows(); ++row) {
    double index = 0;
    array.read_row(row, {&index, 1});
    if (index < 0 || index >= static_cast<double>(classes.rows()) || index != std::floor(index)) {
      arrays.refuse(
          fmt::format("{}[{}] is {}, but classes has shape {}, so it must be a whole number "
                      "from 0 to {}",
                      name, row, index, classes.shape_text(), classes.rows() - 1));
    }
    indices.push_back(static_cast<Label>(index));
  }
  return indices;
}

std::optional<double> read_scalar(const ModelArrays& arrays, const std::string& name) {
  if (!arrays.has(name)) {
    return std::nullopt;
  }
  const Array array = arrays.read(name);
  if (array.rows() != 1 || array.columns() != 1) {
    arrays.refuse(fmt::format("{} has shape {}, but must be one number", name, array.shape_text()));
  }
  double value = 0;
  array.read_row(0, {&value, 1});
  return value;
}

bool holds_only_0_and_1(const Matrix<double>& vectors) {
  return std::ranges::all_of(vectors.values(),
                             [](double value) { return value == 0 || value == 1; });
}

void check_shapes(const ModelArrays& arrays, const Array& classes, const Array& queries) {
  const std::string shapes = fmt::format("classes has shape {} and queries has shape {}",
                                         classes.shape_text(), queries.shape_text());
  if (classes.shape().size() != 2 || queries.shape().size() != 2 ||
      classes.columns() != queries.columns()) {
    const bool is_transposed =
        classes.rows() == queries.columns() || classes.columns() == queries.rows();
    arrays.refuse(fmt::format("{}, but they must be [k, D] and [m, D]{}", shapes,
                              is_transposed ? "; is one transposed?" : ""));
  }
  if (classes.rows() < 2 || classes.rows() > datasets::max_classes) {
    arrays.refuse(
        fmt::format("{}, but a model has from 2 to {} classes", shapes, datasets::max_classes));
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
    queries += datasets::sha256({stored_bytes(query.signs), stored_bytes(query.values)});
  }
  const std::string frame =
      fmt::format("{};{};{};", model.classes.columns(), fmt::join(model.labels, ","),
                  fmt::join(model.predictions, ","));
  return datasets::sha256({frame, queries, stored_bytes(model.classes.values())});
}

}  // namespace

ImportedModel read_model(const std::filesystem::path& file) {
  const ModelArrays arrays(file);
  const std::optional<double> version = read_scalar(arrays, "format_version");
  if (version > model_format_version) {
    arrays.refuse(fmt::format("format_version is {}, but this hdsim reads up to {}", *version,
                              model_format_version));
  }
  const Array classes = arrays.read("classes");
  const Array queries = arrays.read("queries");
  check_shapes(arrays, classes, queries);

  ImportedModel model;
  model.labels = read_class_indices(arrays, "labels", classes, queries);
  if (arrays.has("predictions")) {
    model.predictions = read_class_indices(arrays, "predictions", classes, queries);
  }
  try {
    model.classes = read_vectors(classes, 0, classes.rows());
    model.queries = read_queries(queries);
  } catch (const std::bad_alloc&) {
    arrays.refuse(fmt::format("there is no memory for classes of shape {} and queries of shape {}",
                              classes.shape_text(), queries.shape_text()));
  }
  model.sha256 = digest_of_model(model);
  // Only in an export does an array of this name have a known meaning.
  if (const auto bits = version ? read_scalar(arrays, "bits") : std::nullopt;
      bits >= 1 && bits <= hdc::max_word_bits) {
    model.bits = static_cast<unsigned>(*bits);
  }
  if (holds_only_0_and_1(model.classes)) {
    model.warnings.push_back(file.string() +
                             ": classes holds only 0 and 1, which are taken as numbers; if 0 "
                             "stands for -1, save classes and queries as Boolean");
  }
  return model;
}

}  // namespace hdsim::study
