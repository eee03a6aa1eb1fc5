#include "model_file/model_arrays.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/input_error.hpp"
#include "formats/binary/npz.hpp"
#include "formats/text/strings.hpp"
#include "model_file/model_reader.hpp"

namespace hdsim::model_file {

ModelArrays::ModelArrays(const std::filesystem::path& file) : file_(file), names_(list_npz(file)) {
  if (names_.empty()) {
    refuse(file_on_disk(file) == file && !file.empty()
               ? "this is not an .npz file; save the arrays with numpy.savez"
               : "there is no such file");
  }
  if (const std::optional<double> version = scalar("format_version");
      version > model_format_version) {
    refuse(fmt::format("format_version is {}, but this hdsim reads up to {}", *version,
                       model_format_version));
  }
}

bool ModelArrays::has(const std::string& name) const {
  return std::ranges::find(names_, name) != names_.end();
}

Array ModelArrays::read(const std::string& name) const {
  if (!has(name)) {
    refuse(
        fmt::format("there is no array named {}, only {}; a model needs classes [k, D], "
                    "queries [m, D] and labels [m]",
                    name, fmt::join(names_, ", ")));
  }
  return read_npz(file_, name);
}

std::optional<double> ModelArrays::scalar(const std::string& name) const {
  if (!has(name)) {
    return std::nullopt;
  }
  const Array array = read(name);
  if (array.rows() != 1 || array.columns() != 1) {
    refuse(fmt::format("{} has shape {}, but must be one number", name, array.shape_text()));
  }
  double value = 0;
  array.read_row(0, {&value, 1});
  return value;
}

std::vector<double> ModelArrays::numbers(const std::string& name) const {
  if (!has(name)) {
    return {};
  }
  const Array array = read(name);
  std::vector<double> values(array.rows() * array.columns());
  for (std::size_t row = 0; row < array.rows(); ++row) {
    array.read_row(row, std::span(values).subspan(row * array.columns(), array.columns()));
  }
  return values;
}

bool ModelArrays::says(const std::string& name, std::string_view word) const {
  if (!has(name)) {
    return false;
  }
  const Array array = read(name);
  return array.holds_text() && name_key(array.text(0)) == name_key(word);
}

void ModelArrays::refuse(const std::string& cause) const {
  throw InputError({file_.string()}, cause);
}

}  // namespace hdsim::model_file
