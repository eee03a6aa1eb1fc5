#pragma once

#include <string_view>

#include "formats/binary/array.hpp"

namespace hdsim::datasets {

/// The format has no signature, so the file's name tells.
[[nodiscard]] bool is_choir_dat_name(std::string_view name);

/// Reads UCSD's format, in little-endian 32-bit words: the numbers of features and of classes, then
/// for each sample its features as floats and its label as an integer. The labels become the
/// array's last column. Throws InputError.
[[nodiscard]] Array parse_choir_dat(InputFile file);

}  // namespace hdsim::datasets
