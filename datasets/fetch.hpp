#pragma once

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>

#include "datasets/named_set.hpp"

namespace hdsim::datasets {

struct FetchOptions {
  /// If given, a download comes from `<mirror>/<the set's folder>/<its file name>` and nowhere
  /// else.
  std::string mirror;
  std::chrono::seconds patience{30};  ///< For a connection, or for more data.
  unsigned attempts = 3;
  std::chrono::milliseconds first_pause{1000};  ///< Before the second attempt; it then doubles.

  /// `total` is 0 while unknown.
  std::function<void(const std::string& file, std::size_t received, std::size_t total)>
      on_progress = [](const std::string&, std::size_t, std::size_t) {};
  std::function<void(const std::string& cause)> on_retry = [](const std::string&) {};
};

/// Downloads the files of a set that the data folder lacks. Each appears whole, after its checksum
/// has matched, or not at all. Throws MissingDataError if the set has no downloads, and otherwise
/// std::runtime_error that says how to install the files by hand.
void fetch(const NamedSet& set, const std::filesystem::path& data_folder,
           const FetchOptions& options);

}  // namespace hdsim::datasets
