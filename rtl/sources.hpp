#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "rtl/parameters.hpp"

namespace hdsim::rtl {

/// Texts by their relative paths.
using Files = std::map<std::string, std::string>;

/// The folder rtl/ as it was compiled in, without its C++.
[[nodiscard]] Files shipped_files();

/// The design's sources, under rtl/, with these values as the defaults of `hdsim_top`. They come
/// from the folder $HDSIM_RTL if that is set. Throws InputError if it has no such top.
[[nodiscard]] Files design_sources(const Parameters& parameters);

/// A hash of names and texts.
[[nodiscard]] std::string identity_of(const Files& files);

void write_files(const std::filesystem::path& folder, const Files& files);

}  // namespace hdsim::rtl
