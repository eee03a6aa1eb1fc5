#include "datasets/named_set.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/input_file.hpp"
#include "formats/text/strings.hpp"
#include "os/machine.hpp"

namespace hdsim::datasets {
namespace {

constexpr std::array path_members{&DataFiles::train, &DataFiles::train_labels, &DataFiles::test,
                                  &DataFiles::test_labels};

/// The files that the set's folder must hold: for a path into an archive, the archive.
std::vector<std::string> stored_files(const NamedSet& set) {
  std::vector<std::string> names;
  for (const auto member : path_members) {
    const std::filesystem::path& path = set.files.*member;
    if (!path.empty() && std::find(names.begin(), names.end(), *path.begin()) == names.end()) {
      names.push_back(*path.begin());
    }
  }
  return names;
}

std::string how_to_get(const NamedSet& set, const std::filesystem::path& data_folder) {
  return set.downloads.empty()
             ? set.obtain + " " + manual_instructions(set, data_folder)
             : fmt::format(
                   "Run `hdsim data fetch {}`, or set HDSIM_DATA to the folder that holds {}/.",
                   set.name, set.folder.string());
}

}  // namespace

MissingDataError::MissingDataError(const NamedSet& set, const std::filesystem::path& data_folder)
    : InputError({}, fmt::format("the data set {} is not in {}. {}", set.name, data_folder.string(),
                                 how_to_get(set, data_folder))) {}

std::filesystem::path default_data_folder() {
  if (auto chosen = path_from_environment("HDSIM_DATA"); !chosen.empty()) {
    return chosen;
  }
  return xdg_folder("XDG_DATA_HOME", ".local/share");
}

const NamedSet& find_set(const Catalogue& catalogue, std::string_view name) {
  std::vector<std::string_view> known;
  for (const NamedSet& set : catalogue.sets) {
    if (name_key(set.name) == name_key(name)) {
      return set;
    }
    known.emplace_back(set.name);
  }
  throw InputError({}, fmt::format("no data set is named {}; there are {}", in_quotes(name),
                                   fmt::join(known, ", ")));
}

std::optional<std::filesystem::path> locate(const NamedSet& set,
                                            const std::filesystem::path& data_folder) {
  const std::vector<std::string> names = stored_files(set);
  for (const std::filesystem::path& folder : {data_folder / set.folder, set.system_folder}) {
    const auto is_there = [&](const std::string& name) {
      return file_on_disk(folder / name) == folder / name;
    };
    if (!folder.empty() && std::all_of(names.begin(), names.end(), is_there)) {
      return folder;
    }
  }
  return std::nullopt;
}

DataFiles located_files(const NamedSet& set, const std::filesystem::path& data_folder) {
  const auto folder = locate(set, data_folder);
  if (!folder) {
    throw MissingDataError(set, data_folder);
  }
  DataFiles files = set.files;
  for (const auto member : path_members) {
    if (!(files.*member).empty()) {
      files.*member = *folder / files.*member;
    }
  }
  return files;
}

std::string manual_instructions(const NamedSet& set, const std::filesystem::path& data_folder) {
  return fmt::format("To install it by hand, put {} in {}.", fmt::join(stored_files(set), ", "),
                     (data_folder / set.folder).string());
}

}  // namespace hdsim::datasets
