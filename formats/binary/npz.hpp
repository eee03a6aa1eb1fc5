#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "formats/binary/array.hpp"

namespace hdsim {

/// The names of the arrays in an .npz file; none if `path` is anything else.
[[nodiscard]] std::vector<std::string> list_npz(const std::filesystem::path& path);

/// Throws InputError.
[[nodiscard]] Array read_npz(const std::filesystem::path& path, const std::string& array);

struct NpzEntry {
  std::string name;
  std::string npy;  ///< As to_npy makes it.
};

/// The bytes of a compressed .npz file. They depend on nothing but the entries.
[[nodiscard]] std::string to_npz(const std::vector<NpzEntry>& entries);

}  // namespace hdsim
