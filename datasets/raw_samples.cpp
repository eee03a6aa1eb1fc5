#include "datasets/raw_samples.hpp"

#include <algorithm>
#include <new>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "datasets/binary/choir_dat.hpp"
#include "datasets/binary/idx.hpp"
#include "datasets/leaks.hpp"
#include "datasets/sample_readers.hpp"
#include "formats/binary/npy.hpp"
#include "formats/binary/npz.hpp"
#include "formats/text/strings.hpp"

namespace hdsim::datasets {
namespace {

/// The files of the training or the test part.
struct PartFiles {
  std::filesystem::path samples;
  std::filesystem::path labels;
};

/// Takes the array out of `file` if it is in a binary format.
std::optional<Array> take_array(InputFile& file) {
  if (is_choir_dat_name(file.name)) {
    return parse_choir_dat(std::move(file));
  }
  if (is_npy(file.bytes)) {
    return parse_npy(std::move(file));
  }
  if (is_idx(file.bytes)) {
    return parse_idx(std::move(file));
  }
  return std::nullopt;
}

/// The array of an .npz file that has one of `stems` as its name, with `part` before or after it.
std::filesystem::path find_array(const std::filesystem::path& npz,
                                 const std::vector<std::string>& arrays,
                                 const std::vector<std::string>& stems, const std::string& part) {
  for (const std::string& stem : stems) {
    for (const std::string& array : arrays) {
      if (name_key(array) == stem + part || name_key(array) == part + stem) {
        return npz / (array + ".npy");
      }
    }
  }
  return {};
}

/// The samples and labels that an .npz file holds under a part's name, as Keras and others save
/// them.
PartFiles find_arrays(const std::filesystem::path& npz, const std::vector<std::string>& arrays,
                      const std::string& part) {
  return {find_array(npz, arrays, {"x", "features", "data", "images", "samples", "arr0"}, part),
          find_array(npz, arrays, {"y", "labels", "label", "target", "targets", "arr1"}, part)};
}

PartFiles look_into_npz(const PartFiles& given, const std::string& part) {
  const std::vector<std::string> arrays = list_npz(given.samples);
  if (arrays.size() < 2) {
    return given;
  }
  PartFiles found = find_arrays(given.samples, arrays, part);
  if (found.samples.empty()) {
    found = find_arrays(given.samples, arrays, "");
  }
  if (!given.labels.empty()) {
    found.labels = given.labels;
  }
  if (found.samples.empty() || found.labels.empty()) {
    throw InputError(
        {given.samples.string()},
        fmt::format("cannot tell the samples and labels among the arrays {0}; call them x "
                    "and y, or set dataset.{1} and dataset.{1}_labels to paths like {2}/{3}.npy",
                    fmt::join(arrays, ", "), part, given.samples.filename().string(), arrays[0]));
  }
  return found;
}

RawSamples read_part(const PartFiles& files, const std::string& label,
                     const RoleChooser& choose) try {
  InputFile file = read_file(files.samples);
  const std::optional<Array> array = take_array(file);
  RawSamples samples =
      array ? samples_from_array(*array, choose) : samples_from_text(file, label, choose);
  if (!files.labels.empty()) {
    InputFile label_file = read_file(files.labels);
    const std::optional<Array> labels = take_array(label_file);
    samples.labels = labels ? labels_from_array(*labels)
                            : labels_from_text(label_file, label, samples.rows.size());
    if (samples.labels.size() != samples.rows.size()) {
      throw InputError({files.labels.string()},
                       fmt::format("has {} labels for the {} samples of {}", samples.labels.size(),
                                   samples.rows.size(), files.samples.string()));
    }
  }
  return samples;
} catch (const std::bad_alloc&) {
  throw InputError({files.samples.string()},
                   "there is no memory for its samples; keep fewer of its rows");
}

/// The last column is the label by default, unless the header suggests that another is.
void require_plain_label(const Columns& columns, const ColumnRoles& roles) {
  if (!roles.label || is_usual_label_name(columns.all[*roles.label].name)) {
    return;
  }
  for (const std::size_t column : roles.features) {
    if (const std::string& name = columns.all[column].name;
        name.size() > 1 && is_usual_label_name(name)) {
      throw InputError(columns.where,
                       fmt::format("the labels could be {} or the last, {}; name their column in "
                                   "dataset.label",
                                   columns.title(column), columns.title(*roles.label)));
    }
  }
}

ColumnRoles training_roles(const Columns& columns, const DataFiles& files, bool has_label) {
  std::vector<std::string> ignore = files.ignore;
  if (!files.group.empty()) {
    ignore.push_back(files.group);
  }
  ColumnRoles roles =
      choose_roles(columns, has_label ? std::optional(files.label) : std::nullopt, ignore);
  roles.group = files.group.empty() ? std::nullopt : std::optional(columns.find(files.group));
  if (files.label.empty()) {
    require_plain_label(columns, roles);
  }
  return roles;
}

RawSamples read_training_part(const PartFiles& part, const DataFiles& files) {
  const auto choose = [&](const Columns& columns) {
    return training_roles(columns, files, part.labels.empty() && columns.may_hold_labels);
  };
  RawSamples samples = read_part(part, files.label, choose);
  const std::vector<std::size_t> counters = find_leaks(samples, files.keep);
  if (counters.empty()) {
    return samples;
  }
  ColumnRoles roles = samples.roles;
  std::erase_if(roles.features,
                [&](std::size_t column) { return std::ranges::binary_search(counters, column); });
  if (roles.features.empty()) {
    throw InputError(samples.columns.where, samples.columns.title(counters.front()) +
                                                " counts the rows, and is the only feature");
  }
  samples.rows = {};  // Two copies might not fit.
  samples = read_part(part, files.label, [&](const Columns& /*columns*/) { return roles; });
  for (const std::size_t column : counters) {
    samples.warnings.push_back(fmt::format("{}: {} counts the rows, and is left out",
                                           samples.columns.where.file,
                                           samples.columns.title(column)));
  }
  return samples;
}

}  // namespace

RawDataset read_raw(const DataFiles& files) {
  const PartFiles train = look_into_npz({files.train, files.train_labels}, "train");
  const PartFiles test = files.test.empty()
                             ? find_arrays(files.train, list_npz(files.train), "test")
                             : look_into_npz({files.test, files.test_labels}, "test");

  RawDataset data;
  data.train = read_training_part(train, files);
  if (!test.samples.empty()) {
    data.test = read_part(test, files.label, [&](const Columns& columns) {
      const bool has_label = test.labels.empty() && columns.may_hold_labels;
      return match_roles(columns, has_label, data.train.columns, data.train.roles);
    });
  }
  return data;
}

}  // namespace hdsim::datasets
