#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/input_error.hpp"
#include "datasets/dataset_config.hpp"

namespace hdsim::datasets {

/// One file to download, with at least one checksum in hexadecimal.
struct Download {
  std::string url;
  std::string sha256;
  std::string md5;
  /// The members to take out of it, if it is an archive that is not kept itself.
  std::vector<std::string> extract;
};

/// The size of a whole data set, as published.
struct SetShape {
  std::size_t features = 0;
  std::size_t classes = 0;
  std::size_t train_samples = 0;
  std::size_t test_samples = 0;
};

/// A public data set, as a file in configs/datasets/ describes it. The keys are the members' names.
struct NamedSet {
  std::string name;  ///< The stem of the file.
  std::string title;
  std::string licence;
  std::string citation;
  SetShape shape;
  std::filesystem::path folder;         ///< Its folder within the data folder.
  std::filesystem::path system_folder;  ///< Where a system package installs it, if one does.
  DataFiles files;                      ///< Relative to either folder.
  std::vector<Download> downloads;
  std::string obtain;  ///< How to get a set that has no downloads.
};

/// The named sets, and where their files are kept.
struct Catalogue {
  std::vector<NamedSet> sets;
  std::filesystem::path data_folder;
};

/// A named set is not on this machine. The message says how to get it.
class MissingDataError : public InputError {
 public:
  MissingDataError(const NamedSet& set, const std::filesystem::path& data_folder);
};

/// `$HDSIM_DATA`, else `hdsim` in the XDG data folder.
[[nodiscard]] std::filesystem::path default_data_folder();

/// The set of that name, in any letter case. Throws InputError, with the names there are.
[[nodiscard]] const NamedSet& find_set(const Catalogue& catalogue, std::string_view name);

/// The folder that holds all the files of the set, if one does.
[[nodiscard]] std::optional<std::filesystem::path> locate(const NamedSet& set,
                                                          const std::filesystem::path& data_folder);

/// The set's files where they are on this machine. Throws MissingDataError.
[[nodiscard]] DataFiles located_files(const NamedSet& set,
                                      const std::filesystem::path& data_folder);

/// A sentence that says which files to put where.
[[nodiscard]] std::string manual_instructions(const NamedSet& set,
                                              const std::filesystem::path& data_folder);

}  // namespace hdsim::datasets
